sharp_cases = [
    Case(input={"start": "15:00", "end": "14:30", "people": 8}, expected_output="Fuji"),
]
