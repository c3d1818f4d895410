package play

import (
	"crypto/subtle"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
)

// policy lets the page load its own files and talk to its own server, and no more.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard keeps other users and other sites from the server. Any program on the machine, and any page in
// the user's browser, can send requests to the loopback address. A page can also point a name of its own at it.
// The secret is in the path, since a cookie would go to the servers on all other ports too.
func guard(address *net.TCPAddr, secret string, next http.Handler) http.Handler {
	hosts := []string{address.String(), fmt.Sprint("localhost:", address.Port)}
	if address.Port == 80 { // which browsers leave out
		hosts = append(hosts, address.IP.String(), "localhost")
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		first, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch {
		case !slices.Contains(hosts, strings.ToLower(r.Host)):
			http.Error(w, "the playground answers only at "+strings.Join(hosts, " and "), http.StatusForbidden)
		case isForeign(r):
			http.Error(w, "the playground answers only its own page", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(first), []byte(secret)) != 1:
			http.Error(w, "Open the whole address that letyacc play printed. It is new at each start, and your edits will be there.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// isForeign reports whether a page of another origin made a request. A link to the
// playground is no such request.
func isForeign(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		return origin != "http://"+r.Host
	}
	isLink := r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document"
	return !isLink && !slices.Contains([]string{"", "none", "same-origin"}, r.Header.Get("Sec-Fetch-Site"))
}
