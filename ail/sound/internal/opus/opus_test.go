package opus_test

import (
	"math"
	"slices"
	"testing"

	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/internal/signal"
	st "github.com/goail/goail/internal/soundtest"
)

// The sweep is a stereo file of 1.5 seconds, in packets of 960 frames.
const sweepFrames, sweepPreSkip = 72000, 312

func head(channels byte, preSkip uint16, gain int16, mapping ...byte) []byte {
	return signal.Bytes("OpusHead\x01", channels, preSkip, uint32(44100), gain, mapping)
}

var sweepHead = head(2, sweepPreSkip, 0, 0)

// sweepWith returns the sweep with other header packets, and returns its pages.
func sweepWith(head []byte, comments ...any) []st.Page {
	audio := st.Pages(st.Testdata("sweep.opus"))[2:]
	return st.Stream(1, st.Paginate(st.FirstPage, 0, head), st.Paginate(0, 0, signal.Bytes("OpusTags", signal.Bytes(comments...))), audio)
}

// power returns the mean square of one channel of stereo samples.
func power(samples []int16, channel int) (mean float64) {
	for i := channel; i < len(samples); i += 2 {
		mean += math.Pow(float64(samples[i])/32768, 2) / float64(len(samples)/2)
	}
	return mean
}

func TestSweep(t *testing.T) {
	info, got := st.Decode(t, st.Testdata("sweep.opus"))
	want := sound.Info{Container: "Ogg", Codec: "Opus", Rate: 48000, Channels: 2, FileChannels: 2, Frames: -1, StoredFrames: -1}
	if info != want || len(got) != 2*sweepFrames {
		t.Errorf("got %+v with %d samples", info, len(got))
	}
	_, source := st.Decode(t, st.Testdata("sweep.ogg"))
	for channel := range 2 {
		if ratio := power(got, channel) / power(source, channel); math.Abs(ratio-1) > 0.1 {
			t.Errorf("channel %d has %v times the power of its source", channel, ratio)
		}
	}
}

func TestHeaderAndGranulePositions(t *testing.T) {
	clean := st.Testdata("sweep.opus")
	_, whole := st.Decode(t, clean)
	changed := func(change func(audio []st.Page)) []byte {
		pages := sweepWith(sweepHead)
		change(pages[2:])
		return st.Ogg(pages...)
	}
	pages := st.Pages(clean)
	swapped := slices.Clone(whole)
	for frame := range slices.Chunk(swapped, 2) {
		slices.Reverse(frame)
	}
	for name, c := range map[string]struct {
		data []byte
		want []int16
	}{
		"first byte a flag": {signal.Bytes("W", clean[1:]), whole},
		"cover art":         {st.Ogg(sweepWith(sweepHead, st.RandomBytes(2*sound.MaxOggPacket))...), whole},
		"long pre-skip":     {st.Ogg(sweepWith(head(2, sweepPreSkip+20_000, 0, 0))...), whole[2*20_000:]},
		"channel mapping":   {st.Ogg(sweepWith(head(2, sweepPreSkip, 0, 1, 1, 1, 1, 0))...), swapped},
		"chain":             {signal.Bytes(clean, clean), slices.Repeat(whole, 2)},
		"cut-off end":       {clean[:len(st.Ogg(pages[:5]...))+99], whole[:2*(pages[4].Granule-sweepPreSkip)]},
		"end before the last packet": {
			changed(func(audio []st.Page) { audio[len(audio)-1].Granule -= 2500 }), whole[:len(whole)-2*2500],
		},
		"joined in mid-broadcast": {changed(func(audio []st.Page) {
			for i := range audio {
				audio[i].Granule += 1 << 33
			}
		}), whole},
	} {
		t.Run(name, func(t *testing.T) { st.WantSound(t, c.data, c.want) })
	}
	t.Run("output gain", func(t *testing.T) {
		const halfAmplitude = -1541 // in 1/256 dB
		_, got := st.Decode(t, st.Ogg(sweepWith(head(2, sweepPreSkip, halfAmplitude, 0))...))
		st.WantClose(t, got, st.Map(whole, func(v int16) int16 { return v / 2 }), 2)
	})
}

func TestPacketThatCannotBeDecodedIsSilent(t *testing.T) {
	// Two parts of equal size cannot take an odd number of bytes.
	data := st.Ogg(st.Stream(1, sweepWith(head(2, 0, 0, 0))[:2], st.Paginate(st.LastPage, 1920, signal.Bytes("\xfd", "odd")))...)
	st.WantSound(t, data, make([]int16, 2*1920))
}

// The file was made from surround.ogg, whose downmix has its own test.
func TestSurround(t *testing.T) {
	info, got := st.Decode(t, st.Testdata("surround.opus"))
	_, source := st.Decode(t, st.Testdata("surround.ogg"))
	for channel := range 2 {
		if ratio := power(got, channel) / power(source, channel); info.FileChannels != 6 || math.Abs(ratio-1) > 0.1 {
			t.Errorf("of %d channels, side %d has %v times the power of its source", info.FileChannels, channel, ratio)
		}
	}
}

func TestRefusals(t *testing.T) {
	with := func(head []byte) []byte { return st.Ogg(sweepWith(head)...) }
	st.WantRefusals(t, map[string]st.Refusal{
		"short header":    st.Malformed(with(sweepHead[:12]), "12 bytes"),
		"later version":   st.Unsupported(with(signal.Bytes("OpusHead\x10", sweepHead[9:])), "version 16"),
		"no channels":     st.Malformed(with(head(0, 0, 0, 0)), "no channels"),
		"many channels":   st.Unsupported(with(head(255, 0, 0, 255)), "255 channels"),
		"no mapping":      st.Malformed(with(head(6, 0, 0, 0)), "no channel mapping"),
		"short mapping":   st.Malformed(with(head(6, 0, 0, 1, 4, 2)), "incomplete"),
		"Ambisonics":      st.Unsupported(with(head(4, 0, 0, 2)), "family 2"),
		"many streams":    st.Malformed(with(head(2, 0, 0, 1, 255, 0, 0, 1)), "255 streams"),
		"missing stream":  st.Malformed(with(head(2, 0, 0, 1, 1, 0, 0, 1)), "does not have"),
		"no audio":        st.Malformed(st.Ogg(sweepWith(sweepHead)[:2]...), "no frames"),
		"all is pre-skip": st.Malformed(st.Ogg(sweepWith(head(2, math.MaxUint16, 0, 0))[:4]...), "no frames"),
	})
}

func Fuzz(f *testing.F) {
	for _, name := range []string{"sweep.opus", "surround.opus"} {
		packets := st.Packets(st.Pages(st.Testdata(name))...)
		f.Add(packets[0], packets[2], packets[3])
	}
	f.Add(head(1, 0, 100, 0), signal.Bytes("\x08", st.RandomBytes(30)), signal.Bytes("\x6b\xc2\x01\x09", st.RandomBytes(60)))
	f.Fuzz(func(t *testing.T, head, first, second []byte) {
		st.Fuzz(t, st.Ogg(st.Stream(1, st.Paginate(st.FirstPage, 0, head), st.Paginate(st.LastPage, -1, first, second, first))...))
	})
}
