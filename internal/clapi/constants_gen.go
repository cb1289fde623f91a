package clapi

var constants []Constant
