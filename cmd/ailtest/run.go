package main

import "cmp"

type runCmd struct {
	scriptArg
	deviceFlags
}

func (runCmd) Help() string {
	return `The script is checked whole before it plays, and each error gives its line. Files that it names are looked for beside it. ` + scenesHelp() + `

Examples:

	ailtest run bazaar
	ailtest run bug.ail --game ~/games/lba2

A script (type help in the console for all the commands):

	playmusic @theme
	playsample @rain user 13 repeat 0 volume 80
	wait 1.5s
	expect sample 13 playing`
}

func (c runCmd) Run(a *app) error {
	return c.withScript(a, c.options(a, c.Latency), func(f *scriptFile) error {
		if err := c.openOrSilent(a, f.session); err != nil {
			return err
		}
		return cmp.Or(f.report(a, f.run(a.ctx)), f.session.Drain())
	})
}
