package adpcm

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"reflect"
	"slices"
	"testing"
)

// wavChunks returns the chunks of a well-formed WAV file, by name.
func wavChunks(file []byte) map[string][]byte {
	chunks := map[string][]byte{}
	for rest := file[12:]; len(rest) >= 8; {
		size := int(binary.LittleEndian.Uint32(rest[4:]))
		chunks[string(rest[:4])] = rest[8 : 8+size]
		rest = rest[min(8+size+size%2, len(rest)):]
	}
	return chunks
}

func parseWAV(file []byte) (Format, []byte) {
	chunks := wavChunks(file)
	field := func(at int) int { return int(binary.LittleEndian.Uint16(chunks["fmt "][at:])) }
	f := Format{Codec: map[int]Codec{17: IMA, 2: MS}[field(0)], Channels: field(2), BlockSize: field(12)}
	if f.Codec == MS {
		for i := range field(20) {
			f.Coefficients = append(f.Coefficients, [2]int16{int16(field(22 + 4*i)), int16(field(24 + 4*i))})
		}
	}
	return f, chunks["data"]
}

func wavFile(t *testing.T, f Format, frames int, data []byte) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := f.WriteWAV(&file, 22050, frames, data); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestWriteWAV(t *testing.T) {
	f := Format{Codec: MS, Channels: 3, BlockSize: 51, Coefficients: [][2]int16{{1, -2}, {300, 4}}}
	data := slices.Repeat([]byte{9}, 3*51)
	file := wavFile(t, f, 60, data)
	if got, gotData := parseWAV(file); !reflect.DeepEqual(got, f) || !bytes.Equal(gotData, data) {
		t.Errorf("read back %+v and %d bytes", got, len(gotData))
	}
	if size := int(binary.LittleEndian.Uint32(file[4:])); size != len(file)-8 || size%2 != 0 {
		t.Errorf("the RIFF size is %d in a file of %d bytes", size, len(file))
	}
	if frames := binary.LittleEndian.Uint32(wavChunks(file)["fact"]); frames != 60 {
		t.Errorf("fact is %d", frames)
	}
}

func TestWriteWAVRefuses(t *testing.T) {
	for name, c := range map[string]struct{ blockSize, rate, frames int }{
		"no rate":         {256, 0, 0},
		"huge rate":       {4, math.MaxInt32, 0},
		"negative length": {256, 8000, -1},
		"excess length":   {256, 8000, 506},
		"huge block":      {40000, 8000, 0},
	} {
		var file bytes.Buffer
		f := Format{Codec: IMA, Channels: 1, BlockSize: c.blockSize}
		if err := f.WriteWAV(&file, c.rate, c.frames, make([]byte, 256)); err == nil || file.Len() > 0 {
			t.Errorf("%s: wrote %d bytes, with error %v", name, file.Len(), err)
		}
	}
}

func TestWriteWAVReportsTheWritersError(t *testing.T) {
	r, w := io.Pipe()
	r.Close()
	if err := typicalFormats[0].WriteWAV(w, 8000, 0, nil); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestWAVHeaderIsTheStartOfTheFile(t *testing.T) {
	f := Format{Codec: MS, Channels: 1, BlockSize: 51}
	for _, frames := range []int{0, 1, f.BlockFrames(), f.BlockFrames() + 1} {
		data := encode(t, f, tones(1, frames))
		header, err := f.WAVHeader(22050, int64(frames))
		if err != nil || !bytes.Equal(slices.Concat(header, data, make([]byte, len(data)%2)), wavFile(t, f, frames, data)) {
			t.Errorf("%d frames: the file differs from WriteWAV's, with error %v", frames, err)
		}
	}
	for _, frames := range []int64{-1, math.MaxUint32 + 1, math.MaxInt64} {
		if _, err := f.WAVHeader(22050, frames); err == nil {
			t.Errorf("%d frames: no error", frames)
		}
	}
}
