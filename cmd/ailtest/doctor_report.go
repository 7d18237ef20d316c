package main

// A doctorReport is everything that doctor finds out, as --json prints it.
type doctorReport struct {
	Version  string        `json:"version"`
	Device   deviceReport  `json:"device"`
	Game     gameReport    `json:"game"`
	Music    []pieceReport `json:"music"`
	Unused   []string      `json:"unused_music,omitempty"`
	Packs    []packReport  `json:"packs"`
	Problems []problem     `json:"problems"`
}

type deviceReport struct {
	Backend   string `json:"backend,omitempty"`
	Name      string `json:"name,omitempty"`
	DelayMS   int64  `json:"delay_ms"`
	Underruns int64  `json:"underruns"`
	Error     string `json:"error,omitempty"`
}

type gameReport struct {
	Folder       string `json:"folder"` // where the data is, which may be below the folder that the user gave
	Found        bool   `json:"found"`
	Release      string `json:"release,omitempty"`
	Image        string `json:"image,omitempty"`
	Sheet        string `json:"sheet,omitempty"`
	SheetError   string `json:"sheet_error,omitempty"`
	DiscError    string `json:"disc_error,omitempty"` // why there is no disc, or what could not be read
	Tracks       int    `json:"tracks,omitempty"`
	Effects      string `json:"effects,omitempty"`
	EffectsError string `json:"effects_error,omitempty"`
}

type pieceReport struct {
	Number  int     `json:"number"`
	Name    string  `json:"name"`
	Plays   bool    `json:"plays"`
	Seconds float64 `json:"seconds,omitempty"`
	Origin  string  `json:"origin,omitempty"`
	Skipped string  `json:"skipped,omitempty"` // the damaged sources that were passed over
	Cause   string  `json:"cause,omitempty"`   // why it does not play
}

type problem struct {
	Problem string `json:"problem"`
	Fix     string `json:"fix"`
}

type packReport struct {
	Name string `json:"name"`
	// Replaces has the numbers of the effects under "samples", those of the lines under each bank, and the pieces under "music".
	Replaces map[string][]string `json:"replaces"`
	// Undubbed counts, for each bank in a language that the pack dubs, the lines that no pack replaces.
	Undubbed map[string]int `json:"undubbed"`
	Findings []packFinding  `json:"findings"`
}

// A packFinding is something that a modder should know about one file.
type packFinding struct {
	File string `json:"file"`
	Kind string `json:"kind"` // "unmatched", "overridden", "unplayable" or "level"
	Text string `json:"text"`
}
