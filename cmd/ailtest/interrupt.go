package main

import (
	"context"
	"os"
	"os/signal"
	"time"
)

// untilSignal returns a context that one of the signals cancels. The command then has two seconds
// to clean up, after which a second signal kills the process.
func untilSignal(parent context.Context, signals ...os.Signal) context.Context {
	ctx, stop := signal.NotifyContext(parent, signals...)
	context.AfterFunc(ctx, func() { time.AfterFunc(2*time.Second, stop) })
	return ctx
}

// interruptible returns the results of read, or the context's error if that ends first. It calls read on a goroutine of its
// own, because a read of standard input cannot be cancelled. Meanwhile it keeps the app's session going, if there is one.
func interruptible[T any](ctx context.Context, a *app, read func() (T, error)) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = read()
		done <- err
	}()
	ticker := time.NewTicker(50 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case err := <-done:
			return value, err
		case <-ctx.Done():
			return none, ctx.Err()
		case <-ticker.C:
			if a.session != nil {
				a.session.Idle()
			}
		}
	}
}

// Read reads the standard input, until Ctrl-C.
func (a *app) Read(p []byte) (int, error) {
	return interruptible(a.ctx, a, func() (int, error) { return a.in.Read(p) })
}
