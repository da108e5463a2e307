package web

import (
	"cmp"
	"crypto/sha256"
	"encoding/xml"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/arcade/arcade/sshapp/internal/backend/clubs"
	"github.com/arcade/arcade/sshapp/internal/backend/news"
)

// A feed has the posts of the last feedDays days that have closed.
const feedDays = 7

type atomFeed struct {
	XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	ID      string      `xml:"id"`
	Title   string      `xml:"title"`
	Updated time.Time   `xml:"updated"`
	Author  string      `xml:"author>name"`
	Links   []atomLink  `xml:"link"`
	Entries []atomEntry `xml:"entry"`
}

type atomLink struct {
	Rel string `xml:"rel,attr,omitempty"`
	URL string `xml:"href,attr"`
}

type atomEntry struct {
	ID      string    `xml:"id"`
	Title   string    `xml:"title"`
	Updated time.Time `xml:"updated"`
	Link    atomLink  `xml:"link"`
	Content struct {
		Type string `xml:"type,attr"`
		HTML string `xml:",chardata"`
	} `xml:"content"`
}

// feed serves, as Atom, what the arcade's chat is sent. A club's feed has the club's standing for each day.
func (s *site) feed(r *http.Request) (reply, error) {
	club, err := s.club(r)
	if err != nil {
		return reply{}, err
	}
	posts, err := s.Answers.Posts(club, feedDays)
	if err != nil {
		return reply{}, err
	}
	site := s.siteURL(r)
	home := site + "/"
	feed := atomFeed{ID: s.feedID(club), Title: s.Title, Author: s.Title, Updated: s.Calendar.Closes(s.Calendar.LatestClosed()).UTC()}
	if club != nil {
		home, feed.Title = site+club.Path(), club.Name+" · "+s.Title
	}
	feed.Links = []atomLink{{"self", site + r.URL.Path}, {"alternate", home}}
	for _, post := range posts {
		entry := atomEntry{ID: feed.ID + ":" + post.Key, Updated: post.At.UTC().Truncate(time.Second), Link: atomLink{URL: home}}
		if club == nil && post.Path != "" {
			entry.Link.URL = site + post.Path
		}
		text := post.Write(news.Unquoted)
		entry.Title, _, _ = strings.Cut(text, "\n")
		entry.Content.Type, entry.Content.HTML = "html", strings.ReplaceAll(escape(text), "\n", "<br>\n")
		if feed.Entries = append(feed.Entries, entry); entry.Updated.After(feed.Updated) {
			feed.Updated = entry.Updated
		}
	}
	body, err := xml.MarshalIndent(feed, "", " ")
	return reply{"application/atom+xml; charset=utf-8", append([]byte(xml.Header), body...), aWhile}, err
}

// siteURL returns the site's address for links that leave the site. Without --public-url, it trusts the request to name the host.
func (s *site) siteURL(r *http.Request) string {
	return cmp.Or(s.Address.Site, (&url.URL{Scheme: "http", Host: r.Host}).String())
}

// feedID returns the name by which a reader knows a feed. It outlasts a change of address, and reveals no secret.
func (s *site) feedID(club *clubs.Club) string {
	name := s.HostKey
	if club != nil {
		name += club.ID
	}
	return fmt.Sprintf("urn:arcade:%.12x", sha256.Sum256([]byte(name)))
}
