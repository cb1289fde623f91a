package clapi

var typedefs []Typedef
