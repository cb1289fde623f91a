#include <QApplication>

int main(int argc, char **argv) {
    QApplication application(argc, argv);
    setlocale(LC_NUMERIC, "C");
    return application.exec();
}
