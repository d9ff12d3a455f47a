# From cargo-about's JSON to plain text: each licence, under the libraries that it covers.
# A library that ships no licence file gets the standard text, so its authors are named beside it.
def library:
  "  \(.name) \(.version)"
  + (if .authors == [] then "" else ", by " + (.authors | map(sub(" *<.*>"; "")) | join(", ")) end)
  + "\n    source: https://crates.io/crates/\(.name)/\(.version)";

"Outmarch contains these libraries and fonts, under these licences.\n",
(.licenses[]
  | [.used_by[].crate | select(.name != "outmarch") | library] as $libraries
  | select($libraries != [])
  | "======== \(.name)\n", $libraries[], "\n\(.text)\n")
