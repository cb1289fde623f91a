package clapi

var functions []Function
