package script

import (
	"slices"
	"strings"

	"github.com/goail/goail/cmd/ailtest/internal/lang"
	"github.com/goail/goail/cmd/ailtest/internal/source"
)

// helpCommands include the engine's ways to ask for help: "audio", "audio help", "audio sample", "audio sample help"
// and so on. Those have no help of their own, which keeps them out of the list.
func (s *Session) helpCommands() []row {
	topic := &lang.Kind{Label: "TEXT", ParseRest: lang.Text.ParseRest, Suggest: func(words []string) ([]string, bool) {
		return append(s.commands.Next(words), lang.Table{{Name: "subjects"}}.Next(words)...), false
	}}
	rows := []row{
		command("help", "lists the commands, or those that start with the text, or the subjects",
			func(a lang.Args) error { return s.help(strings.ToLower(a.Text("topic"))) }, param("topic", topic).Or("")),
		command("call", "lists the calls that a recording is made of", func(lang.Args) error { return s.help("call ") }),
	}
	for _, group := range []string{"audio", "audio sample", "audio music", "audio cd", "audio video", "audio clock", "audio global"} {
		rows = append(rows, command(group+", "+group+" help", "", func(lang.Args) error { return s.help(group) }))
	}
	return rows
}

// help lists the subjects, or the commands whose names start with topic. The list of all commands leaves out the calls.
func (s *Session) help(topic string) error {
	if topic == "subjects" {
		for _, e := range s.subjects {
			s.printf("%-16s %-33s %s", e.Usage(), e.Answer.Label, e.Help)
		}
		return nil
	}
	listed := slices.DeleteFunc(slices.Clone(s.commands), func(e *lang.Entry) bool {
		return e.Help == "" || !strings.HasPrefix(e.Name, topic) || topic == "" && strings.HasPrefix(e.Name, "call ")
	})
	if len(listed) == 0 {
		return s.commands.Unknown(strings.Fields(topic))
	}
	for _, e := range listed {
		const usageWidth = 41
		usage := e.Usage()
		if len(usage) > usageWidth { // A long usage gets a line of its own.
			s.printf("%s", usage)
			usage = ""
		}
		s.printf("%-*s  %s", usageWidth, usage, e.Help)
	}
	if topic == "" {
		s.printf("")
		s.printf("[name VALUE]  optional: give the values in order, or by name in any order")
		s.printf("SOUND         a file, a number in SAMPLES.HQR, dialogue such as EN_000:5, or one of")
		s.printf("              %s", strings.Join(source.Builtins(), " "))
		s.printf("MUSIC         the engine's number from 0, a name such as TADPCM1, or a SOUND")
		s.printf("SAMPLE        a user number, a handle, last, dialogue, or a SOUND that was played")
		s.printf("TIME          such as 200ms, 1.5s or 2m")
		s.printf("CONDITION     SUBJECT [not < <= > >=] VALUE, such as voices >= 3: see help subjects")
	}
	return nil
}
