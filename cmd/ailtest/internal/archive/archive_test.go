package archive

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/goail/goail/internal/seeded"
)

var le = binary.LittleEndian

func part(size int, method uint16, data string) string {
	return string(le.AppendUint16(le.AppendUint32(le.AppendUint32(nil, uint32(size)), uint32(len(data))), method)) + data
}

func stored(data string) string { return part(len(data), 0, data) }

// build makes an archive, in which an empty entry is absent.
func build(entries ...string) []byte {
	file := make([]byte, slotSize*(len(entries)+1))
	for i, entry := range entries {
		if entry != "" {
			le.PutUint32(file[slotSize*i:], uint32(len(file)))
			file = append(file, entry...)
		}
	}
	le.PutUint32(file[slotSize*len(entries):], uint32(len(file)))
	return file
}

func open(file []byte, kind Kind) (*Archive, error) {
	return Open(io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file))), kind)
}

// abCopy is the literals a and b, a copy with a length code of 3 from 2 back, and the literal c.
const abCopy = "\x0bab\x13\x00c"

func TestEntry(t *testing.T) {
	for name, c := range map[string]struct {
		kind  Kind
		file  []byte
		index int
		want  string // the parts joined by |, or part of the error after a !
	}{
		"stored":               {HQR, build(stored("one"), "", stored("three")), 2, "three"},
		"absent":               {HQR, build(stored("one"), "", stored("three")), 1, "!absent"},
		"the last slot":        {HQR, build(stored("one")), 1, "!has 1 entries"},
		"method 1":             {HQR, build(part(8, 1, abCopy)), 0, "abababac"},
		"method 2":             {HQR, build(part(9, 2, abCopy)), 0, "ababababc"},
		"method 2 in a bank":   {VOX, build(part(8, 2, abCopy)), 0, "abababac"},
		"stops at the size":    {HQR, build(part(5, 1, abCopy)), 0, "ababa"},
		"a second flag byte":   {HQR, build(part(9, 1, "\xff12345678\x019")), 0, "123456789"},
		"a late first entry":   {VOX, build("", "", stored("\x00a")), 2, "\x00a"},
		"continued":            {VOX, build(stored("\x01a")+part(2, 1, "\x03\x01b")+stored("\x00c"), stored("\x00d")), 0, "\x01a|\x01b|\x00c"},
		"a bank of RIFF files": {VOX, build(stored("RIFF1"), stored("RIFF2")), 0, "RIFF1"},
		"never continued":      {HQR, build(stored("\x01a") + stored("\x00b")), 0, "\x01a"},
		"endless parts":        {VOX, build(strings.Repeat(stored("\x01"), MaxParts+1)), 0, "!more than 256 parts"},
		"an unknown method":    {HQR, build(part(1, 3, "a")), 0, "!method 3"},
		"a copy from nowhere":  {HQR, build(part(9, 1, "\x00\x10\x00")), 0, "!past the start"},
		"a size that lies":     {HQR, build(part(MaxEntrySize, 1, abCopy)), 0, "!ends after 8 bytes"},
		"over the limit":       {HQR, build(part(MaxEntrySize+1, 1, abCopy)), 0, "!64 MiB"},
		"cut short":            {HQR, build(stored("one"))[:19], 0, "!cut short"},
		"empty":                {VOX, nil, 0, "!not an archive"},
		"all zero":             {VOX, make([]byte, 64), 0, "!not an archive"},
		"a sound":              {HQR, []byte("RIFF....WAVE"), 0, "!not an archive"},
		"too many entries":     {HQR, build(append(make([]string, 0, MaxEntries+1), stored("a"))[:MaxEntries+1]...), 0, "!limit is 65536"},
	} {
		var parts [][]byte
		a, err := open(c.file, c.kind)
		if err == nil {
			parts, err = a.Entry(c.index)
		}
		got := string(bytes.Join(parts, []byte("|")))
		if cause, fails := strings.CutPrefix(c.want, "!"); fails != (err != nil) || fails && !strings.Contains(err.Error(), cause) || !fails && got != c.want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

// Any series of literals and copies unpacks to what it says.
func TestUnpackProperty(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shortest := rapid.IntRange(2, 3).Draw(t, "shortest")
		var plain, packed []byte
		var flags int
		for n := range rapid.IntRange(0, 600).Draw(t, "steps") {
			if n%8 == 0 {
				flags, packed = len(packed), append(packed, 0)
			}
			if len(plain) == 0 || rapid.Bool().Draw(t, "literal") {
				b := rapid.Byte().Draw(t, "byte")
				packed[flags] |= 1 << (n % 8)
				plain, packed = append(plain, b), append(packed, b)
				continue
			}
			back, code := rapid.IntRange(1, min(len(plain), 4096)).Draw(t, "back"), rapid.IntRange(0, 15).Draw(t, "code")
			packed = le.AppendUint16(packed, uint16((back-1)<<4|code))
			plain = append(plain, bytes.Repeat(plain[len(plain)-back:], 18/back+1)[:code+shortest]...)
		}
		if got, err := unpack(packed, len(plain), shortest); err != nil || !slices.Equal(got, plain) {
			t.Fatalf("got %x, %v; want %x", got, err, plain)
		}
	})
}

func FuzzArchive(f *testing.F) {
	f.Add(build(stored("one"), "", part(9, 2, abCopy)), false)
	f.Add(build("", stored("\x01a")+part(8, 1, abCopy)+stored("\x00c")), true)
	f.Fuzz(func(t *testing.T, file []byte, bank bool) {
		a, err := open(file, map[bool]Kind{false: HQR, true: VOX}[bank])
		if err != nil {
			return
		}
		for i := range min(a.Len(), 64) {
			parts, _ := a.Entry(i)
			size := 0
			for _, part := range parts {
				size += cap(part)
			}
			if size > 9*len(file) {
				t.Fatalf("entry %d takes %d bytes, from a file of %d", i, size, len(file))
			}
		}
	})
}
