package sshapp

import (
	"io"
	"net/http"
	"net/http/pprof"
	"net/netip"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/arcade/arcade/persist"
)

type metrics struct {
	registry     *prometheus.Registry
	lateness     prometheus.Histogram
	results      *prometheus.CounterVec
	saveFailures prometheus.Counter
}

func newMetrics(s *Server) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	define := promauto.With(registry)
	define.NewGaugeFunc(prometheus.GaugeOpts{Name: "arcade_online", Help: "People online."}, func() float64 { return float64(s.lobby.Accounts.Online()) })
	define.NewGaugeFunc(prometheus.GaugeOpts{Name: "arcade_sessions", Help: "Open SSH sessions."}, func() float64 {
		s.mu.Lock()
		defer s.mu.Unlock()
		return float64(len(s.sessions))
	})
	for _, o := range []outcome{outcomeRefused, outcomeNoSession, outcomeUnaccepted} {
		define.NewCounterFunc(prometheus.CounterOpts{
			Name: "arcade_failed_connections_total", Help: "Connections that came to nothing.", ConstLabels: prometheus.Labels{"outcome": string(o)},
		}, func() float64 { return float64(s.gate.count(o)) })
	}
	return &metrics{
		registry: registry,
		lateness: define.NewHistogram(prometheus.HistogramOpts{
			Name: "arcade_step_lateness_seconds", Help: "How long after its deadline a step came.",
			Buckets: []float64{.001, .002, .005, .01, .02, .05, .1, .2, .5, 1},
		}),
		results:      define.NewCounterVec(prometheus.CounterOpts{Name: "arcade_results_total", Help: "Runs saved."}, []string{"mode", "status"}),
		saveFailures: define.NewCounter(prometheus.CounterOpts{Name: "arcade_save_failures_total", Help: "Rounds of writes that failed."}),
	}
}

// MetricsHandler serves /metrics and /healthz, and to loopback alone Go's profiles.
func (s *Server) MetricsHandler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{DisableCompression: true}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if !s.lobby.Healthy() {
			http.Error(w, "writes are failing", http.StatusServiceUnavailable)
			return
		}
		_, _ = io.WriteString(w, "ok\n")
	})
	mux.Handle("GET /debug/pprof/", loopbackOnly(pprof.Index))
	mux.Handle("GET /debug/pprof/profile", loopbackOnly(pprof.Profile))
	return mux
}

func loopbackOnly(serve http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if peer, err := netip.ParseAddrPort(r.RemoteAddr); err != nil || !peer.Addr().IsLoopback() {
			http.NotFound(w, r)
			return
		}
		serve(w, r)
	}
}

func (m *metrics) Stepped(late time.Duration) { m.lateness.Observe(late.Seconds()) }

func (m *metrics) Saved(run persist.Run) {
	m.results.WithLabelValues(run.Mode, run.Status.String()).Inc()
}

func (m *metrics) SaveFailed() { m.saveFailures.Inc() }
