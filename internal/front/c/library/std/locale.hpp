// Locales, as far as they decide how numbers are written.

//: locale numpunct
template <class Char> struct numpunct {
    typedef Char char_type;
    typedef string string_type;

    numpunct(size_t references = 0) {}
    char do_decimal_point() const { return '.'; }
};
struct locale {
    typedef int category;
    static const int none = 0, collate = 1, ctype = 2, monetary = 4, numeric = 8, time = 16, messages = 32, all = 63;

    long numbers_;
    bool named_ = true; // only such a one is passed on to the C library

    locale() : numbers_(__cllint_current_locale(1)) {}
    locale(const char *name) : numbers_(__cllint_locale(name)) {}
    locale(const string &name) : locale(name.c_str()) {}
    template <class Facet> locale(const locale &base, Facet *facet) : numbers_(base.numbers_), named_(false) {
        if constexpr (__is_base_of(numpunct<char>, Facet)) {
            numbers_ = __cllint_locale(__cllint_holds(facet->do_decimal_point() != '.') ? "" : "C");
        }
    }
    locale(const locale &base, const locale &other, int categories)
        : numbers_(categories & numeric ? other.numbers_ : base.numbers_), named_(base.named_ && other.named_) {}
    static locale classic() { return locale("C"); }
    static locale global(const locale &chosen) {
        locale earlier;
        __cllint_global_locale(chosen.numbers_, chosen.named_);
        return earlier;
    }
    string name() const { return UNKNOWN_TEXT; }
};
