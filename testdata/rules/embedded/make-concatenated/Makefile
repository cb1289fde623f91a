PARTS := types.h $(wildcard cl/*.cl)

all.h: $(PARTS)
	cat $^ | ./tools/quote.sh $@
