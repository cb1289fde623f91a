#include <QApplication>

int main(int argc, char **argv) {
    QApplication application(argc, argv);
    return application.exec();
}
