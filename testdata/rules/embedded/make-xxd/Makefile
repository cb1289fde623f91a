NAME = fill
XXD ?= xxd

$(NAME).inc: kernels/$(NAME).cl
	@echo embedding
	$(XXD) -i $< > $@
