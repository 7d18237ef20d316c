//go:build linux

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/goail/goail/internal/disctest"
)

// A Go block of the page starts with a comment that names its file.
var (
	goBlock = regexp.MustCompile("(?s)```go\n(// (\\S+)\n.*?)```")
	shBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")
)

// readPage returns the files of docs/go.md by name, and its blocks of commands in order.
func readPage(t *testing.T) (files disctest.Files, commands []string) {
	page, err := os.ReadFile("../../../docs/go.md")
	if err != nil {
		t.Fatal(err)
	}
	files = disctest.Files{}
	for _, block := range goBlock.FindAllSubmatch(page, -1) {
		files[string(block[2])] = block[1]
	}
	for _, block := range shBlock.FindAllSubmatch(page, -1) {
		commands = append(commands, string(block[1]))
	}
	if len(files) != 2 || len(commands) != 2 {
		t.Fatalf("the page has %d files and %d blocks of commands: test the new ones here too", len(files), len(commands))
	}
	return files, commands
}

// shell runs commands in dir as a reader of the page would, but with the sound going to the desktop's server.
func (d *desktop) shell(dir, commands string) {
	d.t.Helper()
	clone, err := filepath.Abs("../../..")
	if err != nil {
		d.t.Fatal(err)
	}
	cmd := exec.Command("sh", "-ec", commands)
	cmd.Dir = dir
	cmd.Env = append(append(os.Environ(), d.env...), "GOAIL="+clone, "HOME="+os.Getenv("HOME")) // Go keeps its caches under HOME.
	if out, err := cmd.CombinedOutput(); err != nil {
		d.t.Fatalf("%s: %v\n%s", commands, err, out)
	}
}

func TestTheWalkThrough(t *testing.T) {
	files, commands := readPage(t)
	d := newDesktop(t)
	dir := files.Write(t)
	for _, block := range commands {
		d.shell(dir, block)
	}
	var left, right float64
	for i, recording := 0, d.recording(); i < len(recording); i += 2 {
		left += float64(recording[i]) * float64(recording[i])
		right += float64(recording[i+1]) * float64(recording[i+1])
	}
	if right == 0 || left < 1.2*right {
		t.Errorf("want music, and thunder on the left, but the energy is %g on the left and %g on the right", left, right)
	}
}

// outputMain plays a tone on the left through one of the functions in testdata, which the page links to.
const outputMain = `package main

import (
	"log"
	"runtime"
	"time"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/audiotest"
	"github.com/goail/goail/backend/pull"
)

func main() {
	out := pull.New()
	snd, err := ail.Open(ail.Config{Backend: out})
	if err == nil {
		_, err = snd.PlaySample(audiotest.Tone(1000, time.Second), 1, 4096, 0, 127, 0)
	}
	player, playErr := play(out)
	if err != nil || playErr != nil {
		log.Fatal(err, playErr)
	}
	time.Sleep(time.Hour)
	runtime.KeepAlive(player)
}

func play(out *pull.Driver) (any, error) { return `

func TestOtherOutputs(t *testing.T) {
	_, commands := readPage(t)
	for file, output := range map[string]struct{ module, call string }{
		"oto.go":  {"github.com/ebitengine/oto/v3@v3.5.1", "playInOto(out)"},
		"beep.go": {"github.com/gopxl/beep/v2@v2.1.1", "nil, playInBeep(out)"},
	} {
		t.Run(file, func(t *testing.T) {
			d := newDesktop(t)
			code, err := os.ReadFile(filepath.Join("testdata", file))
			if err != nil {
				t.Fatal(err)
			}
			dir := disctest.Files{file: code, "main.go": []byte(outputMain + output.call + " }\n")}.Write(t)
			d.shell(dir, commands[0]+"go mod edit -require "+output.module+"\ngo build -mod=mod")
			d.start(filepath.Join(dir, "port"))
			d.waitToHear("the tone on the left", func(h heard) bool { return h.buggyLeft > 0.45 && h.buggyRight < 0.001 })
		})
	}
}
