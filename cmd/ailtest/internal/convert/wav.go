package convert

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"time"

	"github.com/goail/goail/adpcm"
	"github.com/goail/goail/internal/wavfile"
)

var errNoFrames = errors.New("the sound is too short to give even one frame at that rate")

// WritePCM writes the sound as a WAV file of 16-bit PCM.
func (a Audio) WritePCM(w io.Writer) error {
	header, err := wavfile.PCMHeader(a.Rate, a.Channels, 16, a.Frames)
	if err != nil {
		return err
	}
	return a.writeWAV(w, header, func() error {
		return a.Each(func(pcm []int16) error { return wavfile.WriteSamples(w, pcm) })
	})
}

// WriteADPCM writes the sound as a WAV file in an ADPCM format. It returns the signal-to-noise
// ratio in dB, which is infinite if the encoding lost nothing.
func (a Audio) WriteADPCM(w io.Writer, format adpcm.Format) (snr float64, err error) {
	header, err := format.WAVHeader(a.Rate, a.Frames)
	if err != nil {
		return 0, err
	}
	// The encoder works on many blocks at once, in vector registers and on every processor.
	const batchFrames, blockMultiple = 1 << 18, 64
	blockFrames := format.BlockFrames()
	batchBlocks := max(batchFrames/blockFrames/blockMultiple, 1) * blockMultiple
	meter := noiseMeter{format: format}
	err = a.writeWAV(w, header, func() error {
		err := a.inBatches(batchBlocks*blockFrames, func(pcm []int16) error {
			data, err := format.Encode(pcm)
			if err != nil {
				return err
			}
			if err := meter.add(pcm, data); err != nil {
				return err
			}
			_, err = w.Write(data)
			return err
		})
		if err == nil && dataSize(format, a.Frames)%2 == 1 {
			_, err = w.Write([]byte{0}) // Every chunk of a WAV file is padded to an even size.
		}
		return err
	})
	return meter.ratio(), err
}

// ADPCMSize returns the size in bytes of the file that WriteADPCM would write.
func (a Audio) ADPCMSize(format adpcm.Format) (int64, error) {
	header, err := format.WAVHeader(a.Rate, a.Frames)
	if err != nil {
		return 0, err
	}
	size := dataSize(format, a.Frames)
	return int64(len(header)+len(a.loopChunk())) + size + size%2, nil
}

// dataSize returns the bytes in the whole blocks that hold that number of frames.
func dataSize(format adpcm.Format, frames int64) int64 {
	blockFrames := int64(format.BlockFrames())
	return (frames + blockFrames - 1) / blockFrames * int64(format.BlockSize)
}

// writeWAV writes the header, then the sound by calling writeData, and then the loop points.
func (a Audio) writeWAV(w io.Writer, header []byte, writeData func() error) error {
	if a.Frames == 0 {
		return errNoFrames
	}
	loop := a.loopChunk()
	riffSize := header[4:]
	binary.LittleEndian.PutUint32(riffSize, binary.LittleEndian.Uint32(riffSize)+uint32(len(loop)))
	if _, err := w.Write(header); err != nil {
		return err
	}
	if err := writeData(); err != nil || loop == nil {
		return err
	}
	_, err := w.Write(loop)
	return err
}

// loopChunk returns a smpl chunk that holds the loop points, or nil if there is no loop.
func (a Audio) loopChunk() []byte {
	if a.LoopEnd <= a.LoopStart {
		return nil
	}
	const middleC = 60
	body := []uint32{
		0, 0, // the manufacturer and the product
		uint32(time.Second / time.Duration(a.Rate)), // nanoseconds in a frame
		middleC, 0, // the MIDI note and its fine tuning
		0, 0, // the SMPTE format and offset
		1, 0, // the number of loops, and of extra bytes
		0, 0, // the loop's ID, and its direction, which is forward
		uint32(a.LoopStart), uint32(a.LoopEnd - 1), // its first and last frames
		0, 0, // a fraction of a frame, and the play count, which is endless
	}
	chunk := binary.LittleEndian.AppendUint32([]byte("smpl"), uint32(4*len(body)))
	for _, field := range body {
		chunk = binary.LittleEndian.AppendUint32(chunk, field)
	}
	return chunk
}

// A noiseMeter decodes what was encoded, and compares it with the original.
type noiseMeter struct {
	format        adpcm.Format
	decoded       []int16
	signal, noise float64 // sums of squares
}

func (m *noiseMeter) add(original []int16, data []byte) error {
	size := int(m.format.Frames(int64(len(data)))) * m.format.Channels
	if size > len(m.decoded) {
		m.decoded = make([]int16, size)
	}
	if _, err := m.format.Decode(m.decoded[:size], data); err != nil {
		return err
	}
	var signal, noise int64
	for i, decoded := range m.decoded[:len(original)] {
		sample := int64(original[i])
		difference := sample - int64(decoded)
		signal += sample * sample
		noise += difference * difference
	}
	m.signal += float64(signal)
	m.noise += float64(noise)
	return nil
}

func (m *noiseMeter) ratio() float64 {
	if m.noise == 0 {
		return math.Inf(1)
	}
	return 10 * math.Log10(m.signal/m.noise)
}
