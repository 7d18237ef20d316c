package convert

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"time"

	"github.com/goail/goail/adpcm"
	"github.com/goail/goail/internal/wavfile"
)

// WritePCM writes the sound as a WAV file of 16-bit PCM.
func (a Audio) WritePCM(w io.Writer) error {
	header, err := wavfile.PCMHeader(a.Rate, a.Channels, 16, a.Frames)
	if err != nil {
		return err
	}
	return a.writeWAV(w, header, func(pcm []int16) error { return wavfile.WriteSamples(w, pcm) })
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
	batchBlocks := max(batchFrames/format.BlockFrames()/blockMultiple, 1) * blockMultiple
	var signal, noise float64
	var decoded []int16
	encode := func(pcm []int16) error {
		data, err := format.Encode(pcm)
		if err != nil {
			return err
		}
		decoded = slices.Grow(decoded[:0], len(pcm)+format.BlockFrames()*a.Channels)
		_, _ = format.Decode(decoded[:cap(decoded)], data) // The format is valid, and there is room for the padding.
		for i, sample := range decoded[:len(pcm)] {
			difference := float64(sample) - float64(pcm[i])
			noise += difference * difference
		}
		signal += energy(pcm)
		// Every chunk of a WAV file is padded to an even size. Only the last batch can be odd.
		_, err = w.Write(append(data, make([]byte, len(data)%2)...))
		return err
	}
	err = a.inBatches(batchBlocks*format.BlockFrames()).writeWAV(w, header, encode)
	if noise == 0 {
		return math.Inf(1), err
	}
	return 10 * math.Log10(signal/noise), err
}

// writeWAV writes the header, then the sound by calling write with each run of frames, and then the loop points.
func (a Audio) writeWAV(w io.Writer, header []byte, write func(pcm []int16) error) error {
	if a.Frames == 0 {
		return errors.New("the sound is too short to give even one frame at that rate")
	}
	loop := a.loopChunk()
	riffSize := header[4:]
	binary.LittleEndian.PutUint32(riffSize, binary.LittleEndian.Uint32(riffSize)+uint32(len(loop)))
	if _, err := w.Write(header); err != nil {
		return err
	}
	if err := a.Each(write); err != nil || loop == nil {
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
	return wavfile.Chunk("smpl", []uint32{
		0, 0, // the manufacturer and the product
		uint32(time.Second / time.Duration(a.Rate)), // nanoseconds in a frame
		middleC, 0, // the MIDI note and its fine tuning
		0, 0, // the SMPTE format and offset
		1, 0, // the number of loops, and of extra bytes
		0, 0, // the loop's ID, and its direction, which is forward
		uint32(a.LoopStart), uint32(a.LoopEnd - 1), // its first and last frames
		0, 0, // a fraction of a frame, and the play count, which is endless
	})
}
