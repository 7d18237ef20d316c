package adpcm

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
)

// Encode encodes interleaved frames as whole blocks, padding the last with silence.
// It searches for the codes and the MS predictors that leave the least squared error, and
// spreads the blocks over all processors.
// It refuses an IMA block size that is not a multiple of 4 bytes a channel, which FFmpeg would misread.
//
// Each block depends only on its own frames. So a sound may be encoded in pieces, each a multiple
// of [Format.BlockFrames], and the joined pieces are the same as if it were encoded whole.
func (f Format) Encode(pcm []int16) ([]byte, error) {
	if err := f.validateInput(pcm); err != nil {
		return nil, err
	}
	blockSamples := f.BlockFrames() * f.Channels
	blocks := (len(pcm) + blockSamples - 1) / blockSamples
	data := make([]byte, blocks*f.BlockSize)
	var taken atomic.Int64 // The number of blocks that the goroutines have taken.
	takeBlock := func() int { return int(taken.Add(1) - 1) }
	var wg sync.WaitGroup
	for range min(blocks, runtime.GOMAXPROCS(0)) {
		wg.Go(func() {
			e := newBlockEncoder(f)
			for i := takeBlock(); i < blocks; i = takeBlock() {
				rest := pcm[i*blockSamples:]
				for channel := range f.Channels {
					e.encode(data[i*f.BlockSize:], rest[:min(blockSamples, len(rest))], channel)
				}
			}
		})
	}
	wg.Wait()
	return data, nil
}

// EncodeLoop is like [Format.Encode], but drops the frames that do not fill the last block and
// returns their number. Many players ignore a WAV file's frame count, and would play the
// padding as a gap in the loop. It is an error if the sound is shorter than one block.
func (f Format) EncodeLoop(pcm []int16) (data []byte, dropped int, err error) {
	if err := f.validateInput(pcm); err != nil {
		return nil, 0, err
	}
	frames := len(pcm) / f.Channels
	if frames < f.BlockFrames() {
		return nil, 0, fmt.Errorf("a loop of %d frames does not fill one ADPCM block of %d", frames, f.BlockFrames())
	}
	dropped = frames % f.BlockFrames()
	data, err = f.Encode(pcm[:(frames-dropped)*f.Channels])
	return data, dropped, err
}

// ForXAudio2 returns the nearest format to f that XAudio2 plays: MS with the standard
// coefficients, in blocks of 32, 64, 128, 256 or 512 frames. It takes the largest of these
// that fits in f.BlockSize, or else the smallest; a BlockSize of 0 asks for the largest.
func (f Format) ForXAudio2() Format {
	const fewest, most = 32, 512
	size := func(frames int) int { return (msHeaderSize + (frames-msHeaderFrames)/2) * f.Channels }
	frames := most
	for frames > fewest && f.BlockSize != 0 && size(frames) > f.BlockSize {
		frames /= 2
	}
	return Format{Codec: MS, Channels: f.Channels, BlockSize: size(frames)}
}

func (f Format) validateInput(pcm []int16) error {
	if err := f.Validate(); err != nil {
		return err
	}
	if group := imaGroupSize * f.Channels; f.Codec == IMA && f.BlockSize%group != 0 {
		below := f.BlockSize / group * group
		return fmt.Errorf("%w: a %d-channel IMA block must be a multiple of %d bytes, such as %d, and not %d",
			ErrFormat, f.Channels, group, below, f.BlockSize)
	}
	if len(pcm)%f.Channels != 0 {
		return fmt.Errorf("%d samples are not a whole number of %d-channel frames", len(pcm), f.Channels)
	}
	return nil
}
