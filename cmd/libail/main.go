// Command libail is goail as a C library, with the interface of include/ail.h:
//
//	go build -buildmode=c-shared -o libail.so ./cmd/libail
package main

func main() {}
