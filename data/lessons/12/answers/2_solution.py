def allowed(url: str) -> bool:
    try:
        asked = httpx.URL(url)
        ours = asked.host == "office.example" or asked.host.endswith(".office.example")
    except httpx.InvalidURL, ValueError:
        return False
    return ours and asked.scheme == "https" and asked.port is None and not asked.userinfo
