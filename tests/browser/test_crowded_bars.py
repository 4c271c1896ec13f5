from playwright.sync_api import expect

# It deals up to 20 Damage, so the chart has a bar for each of 0 to 20.
LONG_CHAINS = (
    "Tracking Shot>2,4 | Tracking Shot>1,3 | Tracking Shot>1,5 | Broadside | "
    "Tracking Shot>1,4 | Tracking Shot>2,3"
)


def test_crowded_bars_name_every_second_place_until_there_is_room_again(fresh_app):
    notation = fresh_app.get_by_label("Notation")
    names = fresh_app.locator(".cs-odds-total .tick text").filter(has_not_text="%")
    for die, named in ((LONG_CHAINS, range(0, 21, 2)), ("Sangfroid", range(7))):
        notation.fill(die)
        notation.press("Enter")
        expect(names).to_have_text([str(it) for it in named])
