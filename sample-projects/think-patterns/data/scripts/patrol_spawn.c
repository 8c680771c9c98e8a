// Native AI is turned off before its first think event.
void main()
{
    void self = getlocalvar("self");
    changeentityproperty(self, "noaicontrol", 1);
}
