// Package adpcm decodes and encodes IMA, Microsoft and Intel/DVI ADPCM on slices.
package adpcm
