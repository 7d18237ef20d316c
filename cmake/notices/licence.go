package main

import "strings"

// suitsEngine holds the SPDX names of the licences that may be combined with the engine's, GPL-2.0-only.
var suitsEngine = map[string]bool{"MIT": true, "BSD-2-Clause": true, "BSD-3-Clause": true}

// identify returns the SPDX name of the licence in a text, or "unknown". A file may hold several licences, so those that
// do not suit the engine are looked for first.
func identify(text string) string {
	words := strings.ToLower(strings.Join(strings.Fields(text), " "))
	has := func(phrase string) bool { return strings.Contains(words, phrase) }
	switch {
	case has("apache license"):
		return "Apache-2.0"
	case has("public license"), has("advertising materials"): // the GPL family, Mozilla's, and the four-clause BSD licence
		return "unknown"
	case has("permission is hereby granted, free of charge") && has("to deal in the software without restriction"):
		return "MIT"
	case has("redistributions in binary form must reproduce") && has("to endorse or promote"):
		return "BSD-3-Clause"
	case has("redistributions in binary form must reproduce"):
		return "BSD-2-Clause"
	}
	return "unknown"
}
