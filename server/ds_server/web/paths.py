"""The catalogue's addresses, as the guard must tell them apart."""

PAGES = ("/", "/components", "/component", "/tokens", "/icons", "/guidelines", "/health", "/usage")
"""The only addresses that the sign-in cookie opens. None of them changes anything."""
SIGN_IN = "/sign-in"
SIGN_OUT = "/sign-out"
STATIC = "/static/"
"""The same files for everyone, which the sign-in form needs too."""
