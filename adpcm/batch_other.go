//go:build !amd64 || purego

package adpcm

// decodeBatches leaves all of src to the plain decoder: there is no vector kernel in this build.
func (f Format) decodeBatches(dst []int16, src []byte) ([]int16, []byte) { return dst, src }
