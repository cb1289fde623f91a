joined.cl: second.cl first.cl
	cat first.cl second.cl > $@

%.bytes: %.cl
	xxd -i < $< > $@
