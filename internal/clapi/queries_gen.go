package clapi

var queries []Query
