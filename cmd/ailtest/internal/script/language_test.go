package script

import (
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/goail/goail/cmd/ailtest/internal/lang"
)

func TestMistakes(t *testing.T) {
	s := newSession(t)
	for text, want := range map[string]string{
		"\n\nplaysampel x":               `t:3: "playsampel" is unknown`,
		"audio clock simulate 1 2":       `"2" is one word too many`,
		"audio sample paly 3":            `t:1: "audio sample paly" is unknown: in place of "paly" write one of: fadein, fadeout, help,`,
		"audio smaple":                   `in place of "smaple" write one of: cd, clock, global,`,
		"playjingle 1":                   "not within 2 to 26",
		"playmusic 0x19":                 "from 0 to 24",
		"playsample":                     "the sound is missing (usage: playsample SOUND [pitch N]",
		`playsample ""`:                  "an empty name",
		"playsample x pan":               "the pan is missing",
		"playsample x pan 1 pan 2":       "the pan is given twice",
		"playsample x pan 1.5":           "not a whole number",
		"playsample x pan 0~99999999999": "not within",
		"playsample x pan 0..127":        "needs a repeat",
		`playsample "my file.wav`:        "is not closed",
		"playmusic 25":                   "from 0 to 24",
		"playmusic my file.wav":          `force "file.wav": not a whole number`,
		"wait 200":                       "with its unit",
		"wait 1,5s":                      "with its unit",
		"wait -1s":                       "with its unit",
		"audio global log on":            "not a whole number (usage: audio global log [switch 0|1])",
		"expect":                         "the condition is missing",
		"expect voices":                  "ends with one value",
		"expect music > playing":         "no quantity",
		"expect level -20":               "such as -20dB",
		"expect failure end":             "cannot follow",
		"expect failure wait":            "the time is missing",
		"repeat 2\nrepeat 2\nend":        "t:1: this repeat has no end",
		"end":                            "closes no repeat",
		"bad\nwait 1s\nworse":            "\nt:3: ",
		strings.Repeat("repeat 1\n", 9):  "t:9: repeats nest 8 deep",
		"repeat 1\n" + strings.Repeat(strings.Repeat("#", 1<<20)+"\n", 4): "the repeat that it is in, is over the limit",
		"w\x00a\x00":                         "save it as text",
		strings.Repeat("#", lang.MaxSize+1):  "over the limit",
		strings.Repeat("expect failure ", 3): "cannot follow",
	} {
		if _, err := s.parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestABadRepeatIsOneMistake(t *testing.T) {
	if _, err := newSession(t).parse("repeat many\nwait 1s\nend"); err == nil || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v", err)
	}
}

func TestScriptsAsPeopleSaveThem(t *testing.T) {
	const clean = "playsample \"my é#1.wav\" volume 80 pan 10\nrepeat 2\nwait 1.5s\nend\n"
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
		return text
	}
	s := newSession(t)
	want, err := s.parse(clean)
	if err != nil || want[0].Args["sound"] != "my é#1.wav" || want[1].Args.Int("count") != 2 || want[1].Body[0].Args.Time("time") != 1500*time.Millisecond {
		t.Fatalf("got %v, %v", want, err)
	}
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, text := range map[string]string{
		"a byte-order mark": "\uFEFF" + clean,
		"UTF-16":            utf16(unicode.LittleEndian),
		"big-endian UTF-16": utf16(unicode.BigEndian),
		"CRLF":              replace("\n", "\r\n"),
		"CR":                replace("\n", "\r"),
		"no last line end":  strings.TrimSpace(clean),
		"DOS's end":         clean + "\x1a",
		"blanks":            replace("\n", " \t\n\t", " volume ", "\tvolume\u00a0"),
		"comments":          replace("\n", " # it's caf\xe9\n"),
		"capitals":          replace("playsample", "PlaySample", "pan", "PAN", "1.5s", "1.5S", "end", "END"),
		"curly quotes":      replace(` "`, " “", `" `, "” "),
		"other spellings":   replace("volume 80 pan 10", "pan=010 volume 0x50", "1.5s", "1500ms"),
	} {
		if got, err := s.parse(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestComplete(t *testing.T) {
	s := newSession(t)
	if err := os.MkdirAll(s.library.Path("my sounds/boom.wav"), 0o777); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		"pl":                         "play",
		"AU":                         "audio ",
		"audio sample st":            "audio sample stop",
		"audio sample stop a":        "audio sample stop all ",
		"audio music pause ":         "audio music pause fade ",
		"playsample @ra":             "playsample @rain ",
		"playsample x pan 3 p":       "playsample x pan 3 pitch ",
		"playsample x unless r":      "playsample x unless recent ",
		"playsample my":              `playsample "my sounds/`,
		`playsample "my sounds/b`:    `playsample "my sounds/boom.wav/`,
		"playmusic log":              "playmusic LOGADPCM ",
		"expect music su":            "expect music suspended ",
		"wait until voice 3 w":       "wait until voice 3 waiting ",
		"expect failure audio cd pl": "expect failure audio cd play ",
		"help sub":                   "help subjects ",
		"nonsense x":                 "nonsense x",
	} {
		if got, _ := s.Complete(line); got != want {
			t.Errorf("%q completes to %q, want %q", line, got, want)
		}
	}
}

// The manual names every subject, and the last word of every command. The command help has their arguments.
func TestTheManualHasEveryEntry(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/scripts.md")
	if err != nil {
		t.Fatal(err)
	}
	s := newSession(t)
	for _, e := range slices.Concat(s.commands, s.subjects) {
		word := e.Name[strings.LastIndex(e.Name, " ")+1:]
		if e.Help != "" && !strings.HasPrefix(e.Name, "call ") && !regexp.MustCompile("`([a-z ]+ )?"+word+"[ `]").Match(page) {
			t.Errorf("docs/scripts.md lacks %s", e.Name)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("\uFEFFplaysample \"a b\":2 4096 pan=0~127 # c\r\nrepeat 2\naudio sample pitch last 1..0x10\nend")
	f.Add("expect failure wait until level not -3dB\nshow voice 3\nhelp audio\nexpect music name = 3")
	f.Add("recording version=1 resampler=linear\nat 1.000022s\ncall PlayStream name=a%20b sound=sounds/0001.ogg\r\r\ncall FadeInSamples delay=2 times=3")
	s := newSession(f)
	f.Fuzz(func(t *testing.T, text string) {
		_, err := s.parse(text)
		if err != nil && !strings.HasPrefix(err.Error(), "t") {
			t.Fatalf("%v does not say where", err)
		}
		if !strings.ContainsAny(text, `/\`) { // stay in the empty folder
			s.Complete(text)
		}
	})
}
