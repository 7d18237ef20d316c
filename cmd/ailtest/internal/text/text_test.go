package text

import (
	"testing"
	"time"
)

func TestPrintable(t *testing.T) {
	for in, want := range map[string]string{
		`C:\café "日本".wav`: `C:\café "日本".wav`,
		"a\x1b[2J\r\nb\t":  `a\x1b[2J\r\nb\t`,
		"\xff\u009b\u202e": `\xff\u009b\u202e`,
	} {
		if got := Printable(in); got != want {
			t.Errorf("Printable(%q) = %s, want %s", in, got, want)
		}
	}
}

func TestClock(t *testing.T) {
	for in, want := range map[time.Duration]string{0: "0:00.00", 59999 * time.Millisecond: "1:00.00", 187250 * time.Millisecond: "3:07.25"} {
		if got := Clock(in); got != want {
			t.Errorf("Clock(%v) = %s, want %s", in, got, want)
		}
	}
}
