// Package web serves the arcade's web site and its JSON API. The site is read-only, and shows what a guest sees over SSH.
package web

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"html/template"
	"log/slog"
	"maps"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/arcade/arcade/games"
	"github.com/arcade/arcade/sshapp/internal/backend"
	"github.com/arcade/arcade/sshapp/internal/backend/season"
	"github.com/arcade/arcade/sshapp/internal/base/term"
	"github.com/arcade/arcade/sshapp/internal/base/words"
)

//go:embed pages static
var files embed.FS

// Options are what a site depends on.
type Options struct {
	Backend *backend.Backend
	Log     *slog.Logger
	Title   string
	Address words.Address
	// AddressFor returns Address, with the ssh command that works for the sender of a request.
	AddressFor func(*http.Request) words.Address
	HostKey    string // the host key's fingerprint
	Contact    string
	// Count wraps the site's handler to collect metrics.
	Count func(http.Handler) http.Handler
	// ProxyFrom lists the proxies whose X-Forwarded-For headers are trusted.
	ProxyFrom []netip.Prefix
	Rationed  bool // limit the requests and connections of each address
}

type site struct {
	Options
	*backend.Backend
	pages    map[string]*template.Template
	logo     template.HTML
	previews map[*games.Game]template.HTML
	// base is the path under which the site is published, or "". rebase adds base to the start of a page's links.
	base     string
	rebase   *strings.Replacer
	unlisted rate.Sometimes // limits the warning about a proxy that ProxyFrom does not list
	limits
}

// New returns the site's handler.
func New(o Options) http.Handler {
	s := &site{
		Options: o, Backend: o.Backend, pages: map[string]*template.Template{},
		previews: map[*games.Game]template.HTML{}, limits: newLimits(),
	}
	s.unlisted.Interval = time.Hour
	if public, err := url.Parse(o.Address.Site); err == nil {
		s.base = public.Path
	}
	// Quotes in a page's texts are escaped, so these patterns can match only the site's own attributes.
	s.rebase = strings.NewReplacer(` href="/`, ` href="`+s.base+"/", ` src="/`,
		` src="`+s.base+"/", ` data-frames="/`, ` data-frames="`+s.base+"/")
	s.prepare()
	mux := http.NewServeMux()
	for pattern, answer := range s.routes() {
		mux.HandleFunc("GET "+pattern, s.serve(answer))
	}
	return o.Count(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r = s.stripBase(r)
		if isAPI(r) {
			w.Header().Set("Access-Control-Allow-Origin", "*")
		}
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			w.Header().Set("Allow", "GET, HEAD")
			refuse(w, r, failure{http.StatusMethodNotAllowed, "The site only reads, so it takes only GET and HEAD."})
			return
		}
		mux.ServeHTTP(w, r)
	}))
}

// page answers a request.
type page func(*http.Request) (reply, error)

// routes returns the site's pages by their URL patterns. A private arcade serves only the first group, so add a page that names players to
// the second group.
func (s *site) routes() map[string]page {
	routes := map[string]page{
		"/{$}": s.front, "/club/{token}": s.clubFront, "/club/{token}/top/{mode}": s.top, "/club/{token}/feed": s.feed,
		"/api/modes":     s.apiModes,
		"/static/{file}": static, "/static/cells.css": cellStyles, "/robots.txt": robots,
		"/favicon.ico": static, "/apple-touch-icon.png": static,
		"/": s.missing,
	}
	if !s.Address.Private {
		maps.Copy(routes, map[string]page{
			"/top/{mode}": s.top, "/season": s.season, "/season/{when}": s.season, "/player/{name}": s.player,
			"/run/{run}": s.run, "/run/{run}/frames": s.frames, "/runs/{runs}": s.average, "/feed": s.feed,
			"/api/top/{mode}": s.apiTop, "/api/season": s.apiSeason, "/api/season/{when}": s.apiSeason, "/api/news": s.apiNews,
		})
	}
	return routes
}

// Routes returns the URL patterns of a public arcade's site, in order.
func Routes() []string { return slices.Sorted(maps.Keys(new(site).routes())) }

func (s *site) missing(*http.Request) (reply, error) {
	if s.Address.Private {
		return reply{}, notFound("This arcade is private. Its players see the scores in their terminals, and on their clubs' secret pages.")
	}
	return reply{}, notFound("There is no such page.")
}

// stripBase returns the request with its path cleaned, and with s.base removed from the start unless a proxy has removed it already.
func (s *site) stripBase(r *http.Request) *http.Request {
	inner := path.Clean("/" + r.URL.Path)
	if strings.HasPrefix(inner+"/", s.base+"/") {
		inner = cmp.Or(inner[len(s.base):], "/")
	}
	if inner != r.URL.Path {
		r = r.Clone(r.Context())
		r.URL.Path, r.URL.RawPath = inner, ""
	}
	return r
}

// prepare parses the templates, and draws the pictures that never change.
func (s *site) prepare() {
	functions := template.FuncMap{
		"public":  func() bool { return !s.Address.Private },
		"makeKey": func() string { return words.MakeKey },
		"closing": s.Calendar.ClosingTime, "dateOf": s.Calendar.DateOf,
		"escape": url.PathEscape, "metal": season.Metal, "count": words.Count, "isolate": term.Isolate, "links": linksHTML,
	}
	for _, name := range []string{"front", "top", "season", "player", "run", "average", "club", "error"} {
		s.pages[name] = template.Must(template.New("layout.html").Funcs(functions).ParseFS(files, "pages/layout.html", "pages/"+name+".html"))
	}
	s.logo = logo(s.Title)
	for _, game := range s.Catalogue.Games {
		s.previews[game] = picture(games.Size{W: 26, H: 12}, func(c games.Canvas) {
			if mode, _ := s.Catalogue.Mode(game.ID); mode.Preview != nil {
				mode.Preview(c)
			} else {
				game.Preview(c.Sub(1, 1, games.PreviewSize()))
			}
		})
	}
}

// reply is a complete response. It is rendered before any of it is sent, so a slow client holds up nobody else. Its memory is charged to
// the client's address until it has been sent.
type reply struct {
	kind  string
	body  []byte
	lasts time.Duration // how long a cache may keep it
}

const (
	briefly = 10 * time.Second
	aWhile  = time.Minute // also how long a run can stay in a cache after its player is banned
)

// smallReply is about what a socket takes without blocking. Such a reply is never held for long, so it is sent even when memory is short.
const smallReply = 32 << 10

// failure is an error that is shown to the visitor, with its HTTP status.
type failure struct {
	status int
	text   string
}

func (f failure) Error() string { return f.text }

func notFound(text string) error { return failure{http.StatusNotFound, text} }

func badRequest(err error) error {
	return failure{http.StatusBadRequest, "Bad parameter: " + err.Error()}
}

const policy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

func (s *site) serve(answer page) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		if isClubPage(r) {
			header.Set("X-Robots-Tag", "noindex, nofollow")
			header.Set("Cache-Control", "private, no-store")
		}
		var out reply
		status := http.StatusOK
		err := s.withLimits(r, func() {
			var err error
			out, err = answer(r)
			if err != nil {
				out, status = s.explain(r, err)
			}
		})
		release, noRoom := s.budget(r).Hold(cap(out.body))
		if noRoom == nil {
			defer release()
		} else if cap(out.body) > smallReply {
			err = errBusy
		}
		if refusal := (failure{}); errors.As(err, &refusal) {
			header.Set("Retry-After", "5")
			refuse(w, r, refusal)
			return
		}
		header.Set("Content-Type", out.kind)
		if to := unpunctuated(r); to != "" && (status == http.StatusNotFound || status == http.StatusBadRequest) {
			header.Set("Location", to)
			status = http.StatusFound
		}
		if status != http.StatusOK {
			w.WriteHeader(status)
			_, _ = w.Write(out.body) // the visitor may be gone
			return
		}
		if !isClubPage(r) {
			header.Set("Cache-Control", "public, max-age="+strconv.Itoa(int(out.lasts.Seconds())))
		}
		out.send(w, r)
	}
}

// punctuation matches a mark that a chat or a terminal may have taken from a sentence into the end of a link.
var punctuation = regexp.MustCompile(`([.,;:!)\]]|%29)$`)

// unpunctuated returns a page's address without its last mark of punctuation, or "" if it ends in none. Only one mark goes at a time,
// since a name may end in a dot. The address is relative, so it holds behind any proxy and cannot lead to another site.
func unpunctuated(r *http.Request) string {
	address := punctuation.ReplaceAllString(r.RequestURI, "")
	if address == r.RequestURI || isAPI(r) {
		return ""
	}
	if _, query, has := strings.Cut(address, "?"); has {
		return "?" + query
	}
	return "./" + address[strings.LastIndex(address, "/")+1:]
}

// send writes the reply, or 304 Not Modified if the client has it already. It ignores Range, since a proxy that compresses would make a
// partial response invalid.
func (out reply) send(w http.ResponseWriter, r *http.Request) {
	tag := fmt.Sprintf(`"%x-%x"`, len(out.body), crc32.ChecksumIEEE(out.body))
	w.Header().Set("ETag", tag)
	if strings.Contains(r.Header.Get("If-None-Match"), tag) {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	w.Header().Set("Content-Length", strconv.Itoa(len(out.body)))
	if r.Method != http.MethodHead {
		_, _ = w.Write(out.body) // the visitor may be gone
	}
}

func isAPI(r *http.Request) bool { return strings.HasPrefix(r.URL.Path+"/", "/api/") }

func (f failure) asJSON() reply {
	out, _ := asJSON(map[string]string{"error": f.text}, 0) // strings always encode
	return out
}

// refuse sends a failure as plain text, or as JSON for the API, without the cost of rendering a page.
func refuse(w http.ResponseWriter, r *http.Request, f failure) {
	if !isAPI(r) {
		http.Error(w, f.text, f.status)
		return
	}
	out := f.asJSON()
	w.Header().Set("Content-Type", out.kind)
	w.WriteHeader(f.status)
	_, _ = w.Write(out.body) // the visitor may be gone
}

func (s *site) explain(r *http.Request, err error) (out reply, status int) {
	f := failure{http.StatusInternalServerError, "The arcade cannot read its scores just now."}
	if !errors.As(err, &f) {
		s.Log.Error("a page failed", "page", r.Pattern, "error", err)
	}
	if isAPI(r) {
		out = f.asJSON()
	} else {
		out, _ = render(s, r, "error", heading{words.Sentence(strings.ToLower(http.StatusText(f.status))), f.text}, s.Catalogue.Games)
	}
	return out, f.status
}

// heading is a page's title and summary, which a chat also shows as the preview of a link.
type heading struct{ Title, Summary string }

// frame is what every page has around its own content.
type frame[Content any] struct {
	heading
	Arcade, Connect, Contact string
	URL, Picture, Feed       string
	Page                     Content
}

func render[Content any](s *site, r *http.Request, name string, h heading, content Content) (reply, error) {
	body := bytes.NewBuffer(make([]byte, 0, 12<<10))
	h = heading{term.Isolate(h.Title), term.Isolate(h.Summary)} // they may contain names that run from right to left
	feed := ""
	if club, _ := s.club(r); club != nil {
		feed = club.Path() + "/feed"
	} else if !s.Address.Private {
		feed = "/feed"
	}
	err := s.pages[name].Execute(body, frame[Content]{
		h, s.Title, s.AddressFor(r).Connect, s.Contact,
		s.Address.Link(r.URL.RequestURI()), s.Address.Site + "/static/card.png", feed, content,
	})
	if s.base != "" {
		body = bytes.NewBufferString(s.rebase.Replace(body.String()))
	}
	return reply{"text/html; charset=utf-8", body.Bytes(), briefly}, err
}

func asJSON[Value any](value Value, lasts time.Duration) (reply, error) {
	body, err := json.Marshal(value)
	return reply{"application/json", append(body, '\n'), lasts}, err
}

func static(r *http.Request) (reply, error) {
	name := path.Base(r.URL.Path)
	body, err := files.ReadFile("static/" + name)
	if err != nil {
		return reply{}, notFound("There is no such file.")
	}
	kinds := map[string]string{
		".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8",
		".svg": "image/svg+xml", ".png": "image/png", ".ico": "image/x-icon",
	}
	return reply{kinds[path.Ext(name)], body, 10 * time.Minute}, nil
}

// robots serves robots.txt, which keeps crawlers away from the endless pages with queries, and from the costly replays.
func robots(*http.Request) (reply, error) {
	return reply{"text/plain", []byte("User-agent: *\nDisallow: /*?\nDisallow: /*/frames\n"), time.Hour}, nil
}
