"""GMs' accounts: a name and a password. There is no open sign-up."""

from typing import Any

from django import forms
from django.contrib.auth import login, password_validation
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse

from combat.campaigns.throttle import Throttle, too_many_tries

# Axes locks out one name at a time. This bounds the hashing that made-up names can cause.
WRONG_PASSWORDS = Throttle("passwords", most=100)


class NameField(UsernameField):
    def to_python(self, value: Any) -> str:
        return " ".join(str(super().to_python(value)).split())


class AccountForm(forms.Form):
    username = NameField(label="Your name", max_length=40)
    password = forms.CharField(
        strip=False,
        help_text="At least 8 characters.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        validators=[password_validation.validate_password],
    )

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=name).exists():
            raise forms.ValidationError("Another GM here has that name.")
        return name

    def open_account(self, request: HttpRequest, owner: bool = False) -> User:
        user = User.objects.create_user(**self.cleaned_data, is_staff=True, is_superuser=owner)
        login(request, user, "django.contrib.auth.backends.ModelBackend")
        return user


class SignInForm(AuthenticationForm):
    username = NameField(label="Your name", widget=forms.TextInput({"autofocus": True}))
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password don’t match.",
    }

    def clean_username(self) -> str:
        """Phones capitalise a name unasked."""
        typed: str = self.cleaned_data["username"]
        users = User.objects.values_list("username", flat=True)
        exact, alike = users.filter(username=typed), users.filter(username__iexact=typed)
        return exact.first() or alike.first() or typed


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "campaigns/sign-in.jinja"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if WRONG_PASSWORDS.is_spent(request):
            return too_many_tries()
        return super().post(request, *args, **kwargs)

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        if not getattr(self.request, "axes_locked_out", False):  # which costs no hashing
            WRONG_PASSWORDS.count(self.request)
        return super().form_invalid(form)
