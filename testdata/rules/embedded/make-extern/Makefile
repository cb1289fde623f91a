%_text.c: %.cl
	echo "const char *cl_source_$* =" > $@
	sed -f quote.sed $< >> $@
