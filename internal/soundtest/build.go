package soundtest

import (
	"math/rand/v2"
	"os"
	"slices"

	"github.com/goail/goail/internal/signal"
)

// Testdata returns a file from the testdata folder at the top of the module.
func Testdata(name string) []byte {
	// Tests run in ail/sound, or in a format's folder two levels below it.
	data, err := os.ReadFile("../../testdata/" + name)
	if err != nil {
		data = signal.Must(os.ReadFile("../../../../testdata/" + name))
	}
	return data
}

// RandomBytes returns the same bytes on every call.
func RandomBytes(n int) []byte {
	b := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(b)
	return b
}

// Noise returns random samples that survive being stored in 8 bits.
func Noise(n int) []int16 { return Map(RandomBytes(n), func(b byte) int16 { return int16(b) << 8 }) }

// Map returns the result of f for each sample.
func Map[S, T any](samples []S, f func(S) T) (out []T) {
	for _, v := range samples {
		out = append(out, f(v))
	}
	return out
}

// AsUnsigned8 returns samples as 8-bit PCM.
func AsUnsigned8(samples []int16) []byte {
	return Map(samples, func(v int16) byte { return byte(v>>8) + 128 })
}

// ID3Tag returns an ID3v2 tag with a body of size bytes.
func ID3Tag(size int) []byte {
	return signal.Bytes("ID3\x04\x00\x00", []byte{byte(size >> 21), byte(size>>14) & 127, byte(size>>7) & 127, byte(size) & 127}, make([]byte, size))
}

// Chunk returns a WAV chunk, padded to an even size.
func Chunk(id string, parts ...any) []byte {
	body := signal.Bytes(parts...)
	return signal.Bytes(id, uint32(len(body)), body, make([]byte, len(body)%2))
}

// RIFF returns a WAV file with those chunks.
func RIFF(chunks ...[]byte) []byte {
	return Chunk("RIFF", "WAVE", slices.Concat(chunks...))
}

// FmtChunk returns the fmt chunk of a WAV file.
func FmtChunk(tag, channels uint16, rate uint32, blockSize, bits uint16, extra ...any) []byte {
	return Chunk("fmt ", tag, channels, rate, rate*uint32(blockSize), blockSize, bits, signal.Bytes(extra...))
}

// CRC returns a checksum of width bits, computed highest bit first from 0, as in
// Ogg and FLAC.
func CRC(data []byte, width int, polynomial uint32) (crc uint32) {
	var table [256]uint32
	for i := range table {
		table[i] = uint32(i) << 24
		for range 8 {
			table[i] = table[i]<<1 ^ table[i]>>31*(polynomial<<(32-width))
		}
	}
	for _, b := range data {
		crc = crc<<8 ^ table[byte(crc>>24)^b]
	}
	return crc >> (32 - width)
}
