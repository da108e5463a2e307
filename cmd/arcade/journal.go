package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"

	"github.com/coreos/go-systemd/v22/journal"
)

// standardError returns the writer for messages of one priority. If standard error leads to systemd's journal, each line starts with a
// mark such as "<4>", which the journal takes off again and keeps as the line's priority.
func standardError(priority journal.Priority) io.Writer {
	if toJournal, _ := journal.StderrIsJournalStream(); !toJournal { // A variable that makes no sense means that there is no journal.
		return os.Stderr
	}
	return markedLines(priority)
}

// markedLines writes whole lines to standard error, each with the mark of this priority.
type markedLines journal.Priority

func (priority markedLines) Write(text []byte) (int, error) {
	var marked strings.Builder
	for line := range strings.Lines(string(text)) {
		fmt.Fprintf(&marked, "<%d>%s", priority, line)
	}
	_, err := os.Stderr.WriteString(marked.String())
	return len(text), err
}

// newLog returns a log on standard error whose warnings and errors have their priority in the journal.
func newLog[Handler slog.Handler](format func(io.Writer, *slog.HandlerOptions) Handler) *slog.Logger {
	at := func(priority journal.Priority) slog.Handler { return format(standardError(priority), nil) }
	return slog.New(byLevel{at(journal.PriInfo), at(journal.PriWarning), at(journal.PriErr)})
}

// byLevel is a slog.Handler that passes each record to the handler for its level.
type byLevel struct{ info, warning, failure slog.Handler }

func (h byLevel) Enabled(ctx context.Context, level slog.Level) bool {
	return h.info.Enabled(ctx, level)
}

func (h byLevel) Handle(ctx context.Context, r slog.Record) error {
	switch {
	case r.Level >= slog.LevelError:
		return h.failure.Handle(ctx, r)
	case r.Level >= slog.LevelWarn:
		return h.warning.Handle(ctx, r)
	}
	return h.info.Handle(ctx, r)
}

func (h byLevel) WithAttrs(attrs []slog.Attr) slog.Handler {
	return byLevel{h.info.WithAttrs(attrs), h.warning.WithAttrs(attrs), h.failure.WithAttrs(attrs)}
}

func (h byLevel) WithGroup(name string) slog.Handler {
	return byLevel{h.info.WithGroup(name), h.warning.WithGroup(name), h.failure.WithGroup(name)}
}
