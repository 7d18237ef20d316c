package packfile

import "testing"

func TestParse(t *testing.T) {
	for name, want := range map[string][2]int{
		"13.wav": {13, 0}, "0013 rain.FLAC": {13, 0}, "13_rain 2.0.ogg": {13, 0}, "5.2.wav": {5, 2}, "5.2 end.wav": {5, 2}, "5.0.wav": {5, 0},
		"1st take.wav": {-1}, "rain 13.wav": {-1}, "._13.wav": {-1}, "12345678901.wav": {-1}, "": {-1},
	} {
		if entry, part, ok := Parse(name); ok != (want[0] >= 0) || ok && want != [2]int{entry, part} {
			t.Errorf("%q is entry %d, part %d (%v), want %v", name, entry, part, ok, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("0013.2 rain.wav")
	f.Fuzz(func(t *testing.T, name string) {
		entry, part, _ := Parse(name)
		if again, partAgain, ok := Parse(Name(entry, part, ".wav")); !ok || again != entry || partAgain != part {
			t.Errorf("entry %d, part %d comes back as %d, %d (%v)", entry, part, again, partAgain, ok)
		}
	})
}
