package convert

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/goail/goail/adpcm"
	"github.com/goail/goail/ail/hqr"
	"github.com/goail/goail/ail/sound"
)

// EngineFile returns a WAV file of mono IMA ADPCM as the engine's own backend needs it, or nil for any other sound. That backend
// trusts the sizes in the header, so a file whose sizes are false, as from a pipe, gets a new header in front of the same blocks.
func EngineFile(file []byte) []byte {
	source, err := sound.OpenBytes(file)
	if err != nil {
		return nil
	}
	info, le := source.Info(), binary.LittleEndian
	if info.Container != "WAV" || info.Codec != "IMA ADPCM" || info.FileChannels != 1 || info.BlockSize%4 != 0 {
		return nil
	}
	rest := file[12:]
	for len(rest) >= 8 && string(rest[:4]) != "data" {
		rest = rest[min(8+(int64(le.Uint32(rest[4:]))+1)&^1, int64(len(rest))):]
	}
	if len(rest) < 8 {
		return nil
	}
	format, size, blocks := adpcm.Format{Codec: adpcm.IMA, Channels: 1, BlockSize: info.BlockSize}, int64(le.Uint32(rest[4:])), rest[8:]
	if size > 0 && size <= int64(len(blocks)) {
		const tagIMA = 17 // An extensible file has another tag.
		if string(file[:4]) == "RIFF" && int64(le.Uint32(file[4:]))+8 == int64(len(file)) && string(file[12:16]) == "fmt " && le.Uint16(file[20:]) == tagIMA {
			return file
		}
		blocks = blocks[:size]
	}
	var mended bytes.Buffer
	if format.WriteWAV(&mended, info.Rate, int(info.Frames), blocks) != nil {
		return nil
	}
	return mended.Bytes()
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
	mono, err := a.Mono().Resample(rate)
	if err == nil {
		err = mono.checkSize(kind)
	}
	if err != nil {
		return nil, err
	}
	pcm, err := mono.ReadAll()
	format, limit := DefaultFormat(adpcm.IMA, rate, 1), EngineLimit(kind)
	maxBlocks := (limit - imaHeaderSize) / format.BlockSize
	for err == nil && (len(pcm) > 0 || parts == nil) {
		frames := len(pcm)
		if frames > maxBlocks*format.BlockFrames() {
			frames = quietestCut(pcm, format.BlockFrames(), maxBlocks)
		}
		var part bytes.Buffer
		_, err = Samples(rate, 1, pcm[:frames]).WriteADPCM(&part, leastPadding(format, int64(frames), int64(limit)))
		parts, pcm = append(parts, part.Bytes()), pcm[frames:]
	}
	return parts, err
}

// imaHeaderSize is the size of all that comes before the blocks in a WAV file of IMA ADPCM.
const imaHeaderSize = 60

// imaFileSize returns the size of a WAV file of that many frames, and how many frames of padding it ends with.
func imaFileSize(format adpcm.Format, frames int64) (size, padding int64) {
	blockFrames := int64(format.BlockFrames())
	blocks := (frames + blockFrames - 1) / blockFrames
	return imaHeaderSize + blocks*int64(format.BlockSize), blocks*blockFrames - frames
}

// checkSize refuses a mono sound that is too large for an entry, and says what would fit. It reads no frames.
func (a Audio) checkSize(kind hqr.Kind) error {
	limit, purpose := int64(hqr.EngineEffectsSize), "that the engine has for all its effects"
	if kind == hqr.VOX {
		limit, purpose = hqr.MaxEntrySize, "that an entry may hold"
	}
	size, _ := imaFileSize(DefaultFormat(adpcm.IMA, a.Rate, 1), a.Frames)
	if size <= limit {
		return nil
	}
	// Blocks are smaller at lower rates, and so a little less efficient. The margin allows for that.
	fits := 0.98 * float64(limit) / float64(size)
	advice := fmt.Sprintf("cut it to %.1f s", math.Floor(10*fits*float64(a.Frames)/float64(a.Rate))/10)
	if rate := int(fits*float64(a.Rate)) / 1000 * 1000; rate >= 8000 {
		advice += fmt.Sprintf(", or use --rate %d", rate)
	}
	return fmt.Errorf("as mono IMA ADPCM it takes %d bytes, which is %d more than the %d %s: %s", size, size-limit, limit, purpose, advice)
}

// leastPadding returns the format like usual that needs the least padding, of those whose file fits in limit bytes.
// The engine's own backend plays the padding of the last block, which would be a gap in a loop or between two parts.
func leastPadding(usual adpcm.Format, frames, limit int64) adpcm.Format {
	best, least := usual, int64(math.MaxInt64)
	for _, format := range SimilarFormats(usual) {
		if size, padding := imaFileSize(format, frames); size <= limit && padding < least {
			best, least = format, padding
		}
	}
	return best
}

// quietestCut returns how many frames of pcm, which is longer than maxBlocks, go into the next part.
// The engine leaves a short gap between two parts, which is least noticed in a pause. So the cut is
// made at the quietest boundary between two blocks in the last eighth of the part.
func quietestCut(pcm []int16, blockFrames, maxBlocks int) int {
	best, least := 0, math.Inf(1)
	for blocks := maxBlocks; blocks > maxBlocks-maxBlocks/8; blocks-- {
		cut := blocks * blockFrames
		around := pcm[cut-blockFrames/2 : min(cut+blockFrames/2, len(pcm))]
		if power := energy(around) / float64(len(around)); power < least {
			best, least = cut, power
		}
	}
	return best
}
