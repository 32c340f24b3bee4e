def protect_asahi(event: BeforeToolCallEvent) -> None:
    given = event.tool_use["input"]
    if event.tool_use["name"] != "book_room" or given["room_id"] != "C":
        return
    try:
        enough = float(given["attendees"]) >= 6
    except TypeError, ValueError:
        enough = False
    if not enough:
        event.cancel_tool = "Room C is for 6 people or more. Choose room A or B."
