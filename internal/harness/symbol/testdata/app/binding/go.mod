module example.com/app/binding.v1

go 1.26
