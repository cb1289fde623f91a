module example.com/app

go 1.26

require (
	example.com/app/binding.v1 v1.0.0
	example.com/thin v1.0.0
)

replace example.com/app/binding.v1 => ./binding

replace example.com/thin => ./thin
