package pulse

import (
	"fmt"
	"slices"
	"strings"

	"github.com/jfreymuth/pulse/proto"
)

// dummySinkModule adds a silent sink whenever PulseAudio has no other. PulseAudio's default settings load it.
const dummySinkModule = "module-always-sink"

// KeepSink makes sure that the server will name a default sink even after its last device has gone. If it had to load
// a module for that, it returns a function that unloads the module again, and otherwise nil.
//
// It returns ErrNoSink if the server has no sink now, and another error if the server refuses the module. A server
// that is missing, slow or unwilling to answer this client is no error, because it may still work for the caller.
func KeepSink() (undo func(), err error) {
	client, socket, err := connect(nil)
	if err != nil {
		return nil, nil
	}
	defer func() {
		if undo == nil {
			_ = socket.Close()
		}
	}()
	if hasNoSink(client) {
		return nil, ErrNoSink
	}
	if !mayLoseDefaultSink(client) {
		return nil, nil
	}
	var loaded proto.LoadModuleReply
	if err := client.Request(&proto.LoadModule{Name: dummySinkModule}, &loaded); err != nil {
		return nil, fmt.Errorf("the PulseAudio server refuses %s: %w", dummySinkModule, err)
	}
	// The same connection unloads the module, because its number would mean another one to a restarted server.
	return func() {
		_ = client.Request(&proto.UnloadModule{ModuleIndex: loaded.ModuleIndex}, nil)
		_ = socket.Close()
	}, nil
}

// mayLoseDefaultSink reports whether the server is known to be PulseAudio without the module. PipeWire always names a
// default sink, even if it has none.
func mayLoseDefaultSink(client *proto.Client) bool {
	var server proto.GetServerInfoReply
	if err := client.Request(&proto.GetServerInfo{}, &server); err != nil || strings.Contains(server.PackageName, "PipeWire") {
		return false
	}
	var modules proto.GetModuleInfoListReply
	err := client.Request(&proto.GetModuleInfoList{}, &modules)
	return err == nil && !slices.ContainsFunc(modules, func(m *proto.GetModuleInfoReply) bool { return m.ModuleName == dummySinkModule })
}
