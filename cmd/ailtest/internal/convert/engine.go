package convert

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/goail/goail/adpcm"
	"github.com/goail/goail/ail/hqr"
)

// IsEngineFormat reports whether file is a plain WAV file of mono IMA ADPCM, which is what the
// game's archives hold and what the engine's own backend plays.
func IsEngineFormat(file []byte) bool {
	var header struct {
		RIFF            [4]byte
		_               uint32
		WAVEfmt         [8]byte
		_               uint32
		Tag, Channels   uint16
		_               [2]uint32
		BlockSize, Bits uint16
	}
	const tagIMA = 17
	_, err := binary.Decode(file, binary.LittleEndian, &header)
	return err == nil && string(header.RIFF[:]) == "RIFF" && string(header.WAVEfmt[:]) == "WAVEfmt " &&
		header.Tag == tagIMA && header.Channels == 1 && header.Bits == 4 && header.BlockSize%4 == 0
}

// EngineLimit returns the size of the largest file that the engine plays from a kind of archive.
func EngineLimit(kind hqr.Kind) int {
	if kind == hqr.VOX {
		return hqr.EnginePartSize
	}
	return hqr.EngineEffectsSize
}

// ForArchive converts the sound to the parts of an archive's entry, as mono IMA ADPCM at a rate.
// Dialogue is split into as many parts as the engine needs. An effect that is too large for the
// engine is refused. The loop points are dropped, since the engine loops only whole sounds.
func (a Audio) ForArchive(kind hqr.Kind, rate int) (parts [][]byte, err error) {
	a.LoopStart, a.LoopEnd = 0, 0
	mono, err := a.Mono().Resample(rate)
	if err != nil {
		return nil, err
	}
	if kind == hqr.VOX {
		return mono.encodeDialogue()
	}
	if err := mono.checkSize(hqr.EngineEffectsSize, "that the engine has for all its effects"); err != nil {
		return nil, err
	}
	file, err := mono.encodeForEngine(hqr.EngineEffectsSize)
	return [][]byte{file}, err
}

func (a Audio) engineFormat() adpcm.Format { return DefaultFormat(adpcm.IMA, a.Rate, 1) }

// checkSize refuses a sound that would be over limit, and says what would fit. It reads no frames.
func (a Audio) checkSize(limit int64, limitDescription string) error {
	size, err := a.ADPCMSize(a.engineFormat())
	if err != nil || size <= limit {
		return err
	}
	// Blocks are smaller at lower rates, and so a little less efficient. The margin allows for that.
	fits := 0.98 * float64(limit) / float64(size)
	advice := fmt.Sprintf("cut it to %.1f s", math.Floor(10*fits*float64(a.Frames)/float64(a.Rate))/10)
	if rate := int(fits*float64(a.Rate)) / 1000 * 1000; rate >= 8000 {
		advice += fmt.Sprintf(", or use --rate %d", rate)
	}
	return fmt.Errorf("as mono IMA ADPCM it takes %d bytes, which is %d more than the %d %s: %s", size, size-limit, limit, limitDescription, advice)
}

// encodeForEngine encodes a mono sound that is known to fit in limit bytes with the usual block size.
// The engine's own backend plays the padding of the last block, which would be a gap in a loop or
// between two parts. So the block size that needs the least padding is used, if that fits too.
func (a Audio) encodeForEngine(limit int64) ([]byte, error) {
	format := LeastPadding(SimilarFormats(a.engineFormat()), a.Frames)
	if size, err := a.ADPCMSize(format); err != nil || size > limit {
		format = a.engineFormat()
	}
	var file bytes.Buffer
	_, err := a.WriteADPCM(&file, format)
	return file.Bytes(), err
}

// encodeDialogue encodes a mono sound in parts that each fit the engine's buffer.
func (a Audio) encodeDialogue() (parts [][]byte, err error) {
	if err := a.checkSize(hqr.MaxEntrySize, "that an entry may hold"); err != nil {
		return nil, err
	}
	pcm, err := a.ReadAll()
	if err != nil {
		return nil, err
	}
	format := a.engineFormat()
	header, err := format.WAVHeader(a.Rate, 0)
	if err != nil {
		return nil, err
	}
	maxBlocks := (hqr.EnginePartSize - len(header)) / format.BlockSize
	for {
		frames := len(pcm)
		if frames > maxBlocks*format.BlockFrames() {
			frames = quietestCut(pcm, format.BlockFrames(), maxBlocks)
		}
		part, err := Samples(a.Rate, 1, pcm[:frames]).encodeForEngine(hqr.EnginePartSize)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
		pcm = pcm[frames:]
		if len(pcm) == 0 {
			return parts, nil
		}
	}
}

// quietestCut returns how many frames of pcm, which is longer than maxBlocks, go into the next part.
// The engine leaves a short gap between two parts, which is least noticed in a pause. So the cut is
// made at the quietest boundary between two blocks in the last eighth of the part.
func quietestCut(pcm []int16, blockFrames, maxBlocks int) int {
	best, least := 0, math.Inf(1)
	for blocks := maxBlocks; blocks > maxBlocks-maxBlocks/8; blocks-- {
		cut := blocks * blockFrames
		around := pcm[cut-blockFrames/2 : min(cut+blockFrames/2, len(pcm))]
		var energy float64
		for _, sample := range around {
			energy += float64(sample) * float64(sample)
		}
		if power := energy / float64(len(around)); power < least {
			best, least = cut, power
		}
	}
	return best
}
