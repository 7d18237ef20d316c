package pulse

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// withHome makes a home folder that holds these files, and clears the variables that would override them.
func withHome(t *testing.T, files map[string]string) string {
	home := t.TempDir()
	t.Setenv("HOME", home)
	for _, name := range strings.Fields("XDG_CONFIG_HOME XDG_RUNTIME_DIR PULSE_CLIENTCONFIG PULSE_SERVER PULSE_SINK PULSE_COOKIE PULSE_RUNTIME_PATH") {
		t.Setenv(name, "")
	}
	for name, text := range files {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(home, name)), 0o700))
		check(t, os.WriteFile(filepath.Join(home, name), []byte(text), 0o600))
	}
	return home
}

func TestServerStrings(t *testing.T) {
	withHome(t, nil)
	host, err := os.Hostname()
	check(t, err)
	for list, want := range map[string][]address{
		"/a unix:/b":                      {{"unix", "/a"}, {"unix", "/b"}},
		"box box:1 tcp:box tcp4:box:2":    {{"tcp", "box:4713"}, {"tcp", "box:1"}, {"tcp", "box:4713"}, {"tcp4", "box:2"}},
		"tcp6:[::1] tcp6:[::1]:3":         {{"tcp6", "[::1]:4713"}, {"tcp6", "[::1]:3"}},
		"{other}/a {" + host + "}unix:/b": {{"unix", "/b"}},
		"{ {} {" + host + "}":             nil,
	} {
		if got := (settings{"default-server": list}).servers(); !slices.Equal(got, want) {
			t.Errorf("%q gives %v, want %v", list, got, want)
		}
	}
	if _, id := readFirst("/etc/machine-id"); strings.TrimSpace(id) != "" {
		if got := (settings{"default-server": "{" + strings.TrimSpace(id) + "}/a"}).servers(); len(got) != 1 {
			t.Errorf("an address for this machine's ID gives %v", got)
		}
	}
}

func TestLaterSettingsAndVariablesWin(t *testing.T) {
	withHome(t, map[string]string{
		".config/pulse/client.conf":          "; default-sink = no\r\n default-server=/first\r\ndefault-sink = yes # a comment\r\n",
		".config/pulse/client.conf.d/a.conf": "default-server = /second",
	})
	if s := readSettings(); s.sink() != "yes" || s.servers()[0].place != "/second" {
		t.Errorf("the settings are %v", s)
	}
	t.Setenv("PULSE_SERVER", "/third")
	t.Setenv("PULSE_SINK", "variable")
	if s := readSettings(); s.sink() != "variable" || s.servers()[0].place != "/third" {
		t.Errorf("got the sink %q and the servers %v", s.sink(), s.servers())
	}
}

func TestUsualSocket(t *testing.T) {
	withHome(t, nil)
	for _, c := range [][3]string{{"XDG_RUNTIME_DIR", "/a", "/a/pulse/native"}, {"PULSE_RUNTIME_PATH", "/b", "/b/native"}} {
		t.Setenv(c[0], c[1])
		if got := (settings{}).servers()[0].place; got != c[2] {
			t.Errorf("with %s the socket is %s, want %s", c[0], got, c[2])
		}
	}
}

func TestCookie(t *testing.T) {
	home := withHome(t, map[string]string{".pulse-cookie": "old", ".config/pulse/mine": "relative", "elsewhere": "absolute"})
	for file, want := range map[string]string{"": "old", "mine": "relative", home + "/elsewhere": "absolute"} {
		if got := (settings{"cookie-file": file}).cookie(); len(got) != cookieSize || !bytes.HasPrefix(got, []byte(want)) {
			t.Errorf("with the file %q the cookie is %q", file, got)
		}
	}
}

func FuzzServerString(f *testing.F) {
	f.Add("{a}unix:/b tcp6:[::1] box:1 {")
	f.Setenv("PULSE_SERVER", "")
	f.Fuzz(func(t *testing.T, list string) {
		for _, server := range (settings{"default-server": list}).servers() {
			if !slices.Contains([]string{"unix", "tcp", "tcp4", "tcp6"}, server.network) {
				t.Errorf("%q gives %v", list, server)
			}
		}
	})
}
