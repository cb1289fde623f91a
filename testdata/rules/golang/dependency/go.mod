module example.com/app

go 1.26

require example.com/library v0.0.0

replace example.com/library => ../../../go-library
