// Package adpcm decodes and encodes three kinds of 4-bit ADPCM, on slices of bytes and of
// interleaved 16-bit samples.
//
// IMA and Microsoft (MS) ADPCM are the two that WAV files hold. Both come in blocks that can be
// decoded independently, with any number of channels. A [Format] describes the blocks, and
// its methods decode them, encode them and write them as a WAV file. Decoding gives exactly
// the samples that SoX gives.
//
// Intel/DVI ADPCM is one continuous mono stream with no blocks. A [DVI] holds its state.
//
// The build tag purego turns off the assembly; the results are the same.
package adpcm
