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

// interruptible returns the results of read, or the context's error if that ends first. It calls read on a
// goroutine of its own, because a read of standard input cannot be cancelled.
func interruptible[T any](ctx context.Context, read func() (T, error)) (T, error) {
	return interruptibleWithIdle(ctx, read, func() {})
}

// interruptibleWithIdle is like interruptible, and calls idle 20 times a second while it waits.
func interruptibleWithIdle[T any](ctx context.Context, read func() (T, error), idle func()) (T, error) {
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
			idle()
		}
	}
}
