import jinja2

from combat.campaigns.links import qr_code, shareable, site_address


def install(env: jinja2.Environment) -> None:
    env.globals.update(qr_code=qr_code, shareable=shareable, site_address=site_address)
