package disc

import (
	"errors"
	"io"
	"math"
	"slices"
)

const (
	// maxRunOutSectors is the longest noise that is taken for a run-out.
	maxRunOutSectors = 32
	// silenceSamples is how many zeros in a row count as digital silence: half a sector.
	silenceSamples = sectorFrames

	sectorSamples = 2 * sectorFrames
)

// skipRunOut starts the track after the run-out of the data track, if it begins
// with that. Some drives return the last data sectors of a disc, scrambled, as
// the first sectors of audio. They sound like noise at full scale, and digital
// silence follows them.
func (a *Audio) skipRunOut() error {
	if info := a.Info(); info.Rate != cdRate || info.Channels != 2 {
		return nil
	}
	// Nearly every track shows in its first sector that it is not noise.
	samples := make([]int16, (1+maxRunOutSectors)*sectorSamples)
	frames, err := a.Read(samples[:sectorSamples])
	if err == nil && isNoise(samples[:silenceStart(samples[:2*frames])]) {
		var more int
		more, err = a.Read(samples[2*frames:])
		frames += more
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	samples = samples[:2*frames]
	end := silenceStart(samples)
	if end == len(samples) || !isNoise(samples[:end]) {
		return a.SeekFrame(0)
	}
	a.WholeFile = nil
	a.Source, err = newExcerpt(a.Source, int64(end+1)/2, math.MaxInt64)
	return err
}

// silenceStart returns the index at which digital silence first starts, or len(samples).
func silenceStart(samples []int16) int {
	start := 0
	for i, sample := range samples {
		if sample != 0 {
			start = i + 1
		} else if i+1-start == silenceSamples {
			return start
		}
	}
	return len(samples)
}

// isNoise reports whether stereo samples are noise at full scale throughout.
// Two random samples differ by 21,845 on average, however far apart they are.
// Even the loudest tone comes back close to its value within nine frames.
func isNoise(samples []int16) bool {
	const minSamples, maxDistance, minMeanDifference = 128, 9, 15000
	// A drive's read offset can put a few zeros before the noise.
	samples = samples[max(0, slices.IndexFunc(samples, func(s int16) bool { return s != 0 })):]
	if len(samples) < minSamples {
		return false
	}
	for block := range slices.Chunk(samples, sectorSamples) {
		for distance := 2; distance <= 2*maxDistance && len(block) >= minSamples; distance += 2 {
			sum := 0
			for i := distance; i < len(block); i++ {
				sum += difference(block[i], block[i-distance])
			}
			if sum < minMeanDifference*(len(block)-distance) {
				return false
			}
		}
	}
	return true
}

// difference returns the absolute difference of two samples.
func difference(a, b int16) int { return max(int(a)-int(b), int(b)-int(a)) }
