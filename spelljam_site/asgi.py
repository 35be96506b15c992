import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spelljam_site.settings")
pages = get_asgi_application()  # loads the models, which the imports below need

from channels.auth import AuthMiddlewareStack  # noqa: E402

from combat.rooms.routing import websocket_urlpatterns  # noqa: E402
from combat.shipyard import updates  # noqa: E402
from spelljam_site.origins import OwnPagesOnly  # noqa: E402

routes = URLRouter([*websocket_urlpatterns, *updates.websocket_urlpatterns])
sockets = OwnPagesOnly(AuthMiddlewareStack(routes))
application = ProtocolTypeRouter({"http": pages, "websocket": sockets})
