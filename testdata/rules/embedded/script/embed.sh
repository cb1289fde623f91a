TMP=scratch
echo "const char *fill_ocl =" > $TMP
sed -f quote.sed place.cl >> $TMP
sed -f quote.sed fill.cl >> $TMP
echo ";" >> $TMP
grep -v '#include' $TMP > text.h
