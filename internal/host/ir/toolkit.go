package ir

// StartsToolkit reports whether a function or constructor starts a toolkit that gives the C library the user's locale.
func StartsToolkit(name string) bool {
	switch name {
	case "QApplication", "QGuiApplication", "QCoreApplication", "Gtk::Main", "Gtk::Application::create",
		"gtk_init", "gtk_init_check", "gtk_init_with_args", "gtk_application_new":
		return true
	}
	return false
}
