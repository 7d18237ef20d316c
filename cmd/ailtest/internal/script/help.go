package script

import (
	"strings"

	"github.com/goail/goail/cmd/ailtest/internal/lang"
	"github.com/goail/goail/cmd/ailtest/internal/source"
	"github.com/goail/goail/cmd/ailtest/internal/text"
)

// groupHelpCommands are the engine's ways to ask for help: "audio", "audio help", "audio sample",
// "audio sample help" and so on. They have no Help of their own, which keeps them out of the list.
func (s *Session) groupHelpCommands(audio lang.Table) (commands lang.Table) {
	add := func(group string) {
		list := func(lang.Args) error { return s.help(group) }
		commands = append(commands, command(group, "", list), command(group+" help", "", list))
	}
	add("audio")
	for _, group := range audio.Next([]string{"audio"}) {
		add("audio " + group)
	}
	return commands
}

func (s *Session) topicKind() *lang.Kind {
	return &lang.Kind{Label: "[TEXT]", ParseRest: lang.Text.ParseRest, Suggest: func(words []string) ([]string, bool) {
		topics := s.commands.Next(words)
		if len(words) == 0 {
			topics = append(topics, "subjects")
		}
		return topics, false
	}}
}

// help lists the subjects, or the commands whose names start with topic.
func (s *Session) help(topic string) error {
	topic = strings.ToLower(topic)
	if topic == "subjects" {
		var t text.Table
		for _, e := range s.subjects {
			t.Add(e.Usage(), e.Answer.Label, e.Help)
		}
		s.printTable(t)
		return nil
	}

	const helpColumn = 42
	found := false
	for _, e := range s.commands {
		if e.Help == "" || !strings.HasPrefix(e.Name, topic) {
			continue
		}
		found = true
		usage := e.Usage()
		if len(usage) >= helpColumn { // A long usage gets a line of its own.
			s.options.Print(usage)
			usage = ""
		}
		s.printf("%-*s%s", helpColumn, usage, e.Help)
	}
	if !found {
		return s.commands.Unknown(strings.Fields(topic))
	}
	if topic == "" {
		s.printLegend()
	}
	return nil
}

func (s *Session) printLegend() {
	var t text.Table
	t.Add("")
	t.Add("[name VALUE]", "optional: give the values in order, or by name in any order")
	t.Add("SOUND", "a file, a number in SAMPLES.HQR, dialogue such as EN_000:5, or one of")
	t.Add("", strings.Join(source.Builtins(), " "))
	t.Add("MUSIC", "the engine's number from 0, a name such as TADPCM1, or a SOUND")
	t.Add("SAMPLE", "a user number, a handle, last, dialogue, or a SOUND that was played")
	t.Add("TIME", "such as 200ms, 1.5s or 2m")
	t.Add("CONDITION", "SUBJECT [not < <= > >=] VALUE, such as voices >= 3: see help subjects")
	s.printTable(t)
}

func (s *Session) printTable(t text.Table) {
	for _, line := range t.Lines() {
		s.options.Print(line)
	}
}
