// Package metrics serves Prometheus metrics and a health check, for an operator's monitoring.
package metrics

import (
	"io"
	"net"
	"net/http"
	"net/http/pprof"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/arcade/arcade/persist"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/base/limit"
	"github.com/arcade/arcade/sshapp/internal/base/version"
	"github.com/arcade/arcade/sshapp/internal/front/transport"
)

// Metrics collects the arcade's metrics and serves them over HTTP. It implements backend.Observer.
type Metrics struct {
	registry     *prometheus.Registry
	lateness     prometheus.Histogram
	results      *prometheus.CounterVec
	saveFailures prometheus.Counter
	requests     *prometheus.CounterVec
	requestTimes *prometheus.HistogramVec
	backend      *backend.Backend
}

// New returns a Metrics whose counters are all zero.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	define := promauto.With(registry)
	define.NewGauge(prometheus.GaugeOpts{
		Name: "arcade_build_info", Help: "1, with the version as a label.", ConstLabels: prometheus.Labels{"version": version.Number()},
	}).Set(1)
	return &Metrics{
		registry: registry,
		lateness: define.NewHistogram(prometheus.HistogramOpts{
			Name: "arcade_step_lateness_seconds", Help: "How long after its deadline a step came.",
			Buckets: []float64{.001, .002, .005, .01, .02, .05, .1, .2, .5, 1},
		}),
		results: define.NewCounterVec(prometheus.CounterOpts{Name: "arcade_results_total", Help: "Runs saved."}, []string{"mode", "status"}),
		requests: define.NewCounterVec(prometheus.CounterOpts{
			Name: "arcade_web_requests_total", Help: "Requests to the site.",
		}, []string{"code"}),
		requestTimes: define.NewHistogramVec(prometheus.HistogramOpts{Name: "arcade_web_request_seconds", Help: "How long they took."}, nil),
		saveFailures: define.NewCounter(prometheus.CounterOpts{Name: "arcade_save_failures_total", Help: "Rounds of writes that failed."}),
	}
}

// Follow registers the metrics that are read from the back end and the SSH server on each scrape. Call it before Handler.
func (m *Metrics) Follow(b *backend.Backend, t *transport.Server) {
	m.backend = b
	define := promauto.With(m.registry)
	gauge := func(name, help string, read func() float64) {
		define.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, read)
	}
	gauge("arcade_online", "People online.", func() float64 { return float64(b.Accounts.Online()) })
	gauge("arcade_sessions", "Open SSH sessions.", func() float64 { return float64(t.Sessions()) })
	gauge("arcade_healthy", "1 unless something is known to be wrong.", func() float64 { return float64(1 - min(1, len(b.Problems()))) })
	backupAge := prometheus.NewDesc("arcade_backup_age_seconds", "Since the last good daily backup; absent if there is none.", nil, nil)
	m.registry.MustRegister(prometheus.CollectorFunc(func(metrics chan<- prometheus.Metric) {
		if last := b.LastBackup(); !last.IsZero() {
			metrics <- prometheus.MustNewConstMetric(backupAge, prometheus.GaugeValue, max(0, b.Clock.Now().Sub(last).Seconds()))
		}
	}))
	lost := prometheus.CounterOpts{Name: "arcade_lost_changes_total", Help: "Writes that failed and were given up."}
	define.NewCounterFunc(lost, func() float64 { return float64(b.Lost()) })
	for door, name := range limit.Doors {
		define.NewCounterFunc(prometheus.CounterOpts{
			Name: "arcade_charged_seconds_total", Help: "Time charged to visitors' addresses.", ConstLabels: prometheus.Labels{"door": name},
		}, func() float64 { return b.Budgets.Charged(limit.Door(door)).Seconds() })
	}
	for _, f := range transport.Failures {
		define.NewCounterFunc(prometheus.CounterOpts{
			Name: "arcade_failed_connections_total", Help: "Connections that came to nothing.", ConstLabels: prometheus.Labels{"outcome": string(f)},
		}, func() float64 { return float64(t.Failures(f)) })
	}
}

// CountRequests wraps the web site's handler to count and time its requests.
func (m *Metrics) CountRequests(site http.Handler) http.Handler {
	return promhttp.InstrumentHandlerCounter(m.requests, promhttp.InstrumentHandlerDuration(m.requestTimes, site))
}

// Stepped implements backend.Observer.
func (m *Metrics) Stepped(late time.Duration) { m.lateness.Observe(late.Seconds()) }

// Saved implements backend.Observer.
func (m *Metrics) Saved(run persist.Run) {
	m.results.WithLabelValues(run.Mode, run.Status.String()).Inc()
}

// SaveFailed implements backend.Observer.
func (m *Metrics) SaveFailed() { m.saveFailures.Inc() }

// Handler serves /metrics and /healthz. It also serves Go's profiles under /debug/pprof/, but only to direct requests from loopback.
func (m *Metrics) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{DisableCompression: true}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if problems := m.backend.Problems(); len(problems) > 0 {
			http.Error(w, strings.Join(problems, "\n"), http.StatusServiceUnavailable)
			return
		}
		_, _ = io.WriteString(w, "ok\n")
	})
	mux.Handle("GET /debug/pprof/", loopbackOnly(pprof.Index))
	mux.Handle("GET /debug/pprof/profile", loopbackOnly(pprof.Profile))
	mux.Handle("GET /debug/pprof/trace", loopbackOnly(pprof.Trace))
	return mux
}

func loopbackOnly(serve http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if peer, err := netip.ParseAddrPort(r.RemoteAddr); err != nil || !peer.Addr().IsLoopback() || proxied(r) {
			http.NotFound(w, r)
			return
		}
		serve(w, r)
	}
}

// proxied reports whether a request from loopback seems to have come through a reverse proxy on the same host. The signs are a forwarding
// header, a Host that names another host or port, and HTTP/1.0, which nginx uses by default.
func proxied(r *http.Request) bool {
	for name := range r.Header {
		if strings.HasPrefix(name, "X-Forwarded-") || slices.Contains([]string{"Forwarded", "Via", "X-Real-Ip"}, name) {
			return true
		}
	}
	host, port, _ := net.SplitHostPort(r.Host)
	if local, known := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr); known && strconv.Itoa(local.Port) != port {
		return true
	}
	address, _ := netip.ParseAddr(host)
	return host != "localhost" && !address.IsLoopback() || !r.ProtoAtLeast(1, 1)
}
