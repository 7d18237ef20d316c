package pulse

import (
	"cmp"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// This file follows libpulse, so that goail reaches the same server as other programs do. The protocol library's own
// search knows only PULSE_SERVER and one socket.

const (
	defaultPort = "4713"
	cookieSize  = 256
)

// settings holds the values in client.conf, by their keys.
type settings map[string]string

// readFirst returns the path and the contents of the first of the files that can be read.
func readFirst(paths ...string) (path, contents string) {
	for _, path := range paths {
		if data, err := os.ReadFile(path); err == nil { //nolint:gosec // These are the user's own settings.
			return path, string(data)
		}
	}
	return "", ""
}

// userFolder returns the folder of the user's PulseAudio settings.
func userFolder() string {
	return cmp.Or(os.Getenv("XDG_CONFIG_HOME"), os.Getenv("HOME")+"/.config") + "/pulse"
}

// readSettings reads the user's client.conf or else the system's, and then the files in the folder client.conf.d beside it.
func readSettings() settings {
	const system = "/etc/pulse/client.conf"
	path, text := readFirst(os.Getenv("PULSE_CLIENTCONFIG"), os.Getenv("HOME")+"/.pulse/client.conf", userFolder()+"/client.conf", system)
	additions, _ := filepath.Glob(cmp.Or(path, system) + ".d/*.conf") // A path that is no pattern matches nothing.
	for _, addition := range additions {
		_, more := readFirst(addition)
		text += "\n" + more
	}
	s := settings{}
	for line := range strings.Lines(text) {
		if comment := strings.IndexAny(line, "#;"); comment >= 0 {
			line = line[:comment]
		}
		key, value, _ := strings.Cut(line, "=")
		s[strings.TrimSpace(key)] = strings.TrimSpace(value)
	}
	return s
}

// sink returns the name of the sink that the user has chosen, or "".
func (s settings) sink() string { return cmp.Or(os.Getenv("PULSE_SINK"), s["default-sink"]) }

// cookie returns the secret that the server asks for. Most servers let their own user in without it.
func (s settings) cookie() []byte {
	configured := s["cookie-file"]
	if !filepath.IsAbs(configured) {
		configured = filepath.Join(userFolder(), configured)
	}
	_, secret := readFirst(os.Getenv("PULSE_COOKIE"), configured, userFolder()+"/cookie", os.Getenv("HOME")+"/.pulse-cookie")
	cookie := make([]byte, cookieSize)
	copy(cookie, secret)
	return cookie
}

// An address holds the arguments of net.Dial.
type address struct{ network, place string }

// servers returns the addresses to try, in order.
func (s settings) servers() (addresses []address) {
	host, _ := os.Hostname() // Without it, only addresses for the machine's ID or for any machine are tried.
	_, machine := readFirst("/etc/machine-id", "/var/lib/dbus/machine-id")
	machine = cmp.Or(strings.TrimSpace(machine), host)

	list := cmp.Or(os.Getenv("PULSE_SERVER"), s["default-server"])
	if list == "" {
		folder := userFolder() + "/" + machine + "-runtime"
		if runtime := os.Getenv("XDG_RUNTIME_DIR"); runtime != "" {
			folder = runtime + "/pulse"
		}
		return []address{{"unix", cmp.Or(os.Getenv("PULSE_RUNTIME_PATH"), folder) + "/native"}, {"unix", "/var/run/pulse/native"}}
	}
	for server := range strings.FieldsSeq(list) {
		// After this, an address that is meant for another machine still begins with that machine's name in braces.
		server = strings.TrimPrefix(strings.TrimPrefix(server, "{"+machine+"}"), "{"+host+"}")
		if server != "" && server[0] != '{' {
			addresses = append(addresses, parseAddress(server))
		}
	}
	return addresses
}

// parseAddress reads "/path", "unix:/path" or "host". A host may have "tcp:", "tcp4:" or "tcp6:" before it and a port after it.
func parseAddress(server string) address {
	if path, isUnix := strings.CutPrefix(server, "unix:"); isUnix || strings.HasPrefix(path, "/") {
		return address{"unix", path}
	}
	network, place, _ := strings.Cut(server, ":")
	if !slices.Contains([]string{"tcp", "tcp4", "tcp6"}, network) {
		network, place = "tcp", server
	}
	if _, _, err := net.SplitHostPort(place); err != nil {
		place = net.JoinHostPort(strings.Trim(place, "[]"), defaultPort)
	}
	return address{network, place}
}
